import pLimit from 'p-limit';
import { isPassingFault, messageOf } from '../../../../shared/contract/errors.js';
import { toLabel } from '../../../../shared/contract/file-names.js';
import { describeBytes } from '../../../../shared/words/bytes.js';
import { uploadFile } from '../data/files.js';
import { newKey } from '../data/new-key.js';
import type { Viewer } from '../data/viewer.js';

/** What outlasts a reload. */
export interface KeptUpload {
  name: string;
  bytes: number;
  /** Once the server has it. */
  id?: string;
}

interface Destination {
  viewer: Viewer;
  room: string;
  onChange: () => void;
}

/** A browser opens six connections to a server, and the rest of the page needs some. */
const inTurn = pLimit(2);

/** A file on its way to the server, where it waits for its message. */
export class Upload {
  readonly key = newKey();
  readonly name: string;
  readonly bytes: number;
  id?: string;
  sentBytes = 0;
  fault?: string;
  /** Set while another try could mend the fault. */
  retry?: () => void;
  /** Resolves when it is stored or has failed. */
  settled = Promise.resolve();
  readonly #stop = new AbortController();

  constructor(source: File | KeptUpload, to: Destination) {
    this.name = toLabel(source.name);
    this.bytes = source instanceof File ? source.size : source.bytes;
    if (source instanceof File) this.#start(source, to);
    else if (source.id) this.id = source.id;
    else this.fault = 'The page was closed before it had arrived. Attach it again.';
  }

  cancel(): void {
    this.#stop.abort();
  }

  toJSON(): KeptUpload {
    return { name: this.name, bytes: this.bytes, id: this.id };
  }

  #start(file: File, to: Destination): void {
    [this.fault, this.retry, this.sentBytes] = [undefined, undefined, 0];
    this.settled = inTurn(() => this.#send(file, to))
      .catch((error: unknown) => {
        this.fault = messageOf(error);
        if (isPassingFault(error)) this.retry = () => this.#start(file, to);
      })
      .finally(to.onChange);
  }

  async #send(file: File, { viewer, room, onChange }: Destination): Promise<void> {
    onChange();
    // A browser does not read a refusal until it has sent the whole body.
    const { maxBytes = Infinity } = (await viewer.call('server.info', {})).files ?? {};
    if (file.size > maxBytes) throw new Error(`This server takes files of up to ${describeBytes(maxBytes)}.`);
    await file
      .slice(0, 1)
      .arrayBuffer()
      .catch(() => Promise.reject(new Error('It cannot be read. If it is a folder, pack it in an archive.')));
    const onBytes = (bytes: number) => {
      this.sentBytes = bytes;
      onChange();
    };
    const input = { name: this.name, key: this.key, room };
    ({ id: this.id } = await uploadFile(viewer, input, file, { signal: this.#stop.signal, onBytes }));
  }
}
