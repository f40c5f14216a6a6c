// What a person has written in a room and the server has yet to store. It outlives the room's view and a reload.
import pLimit from 'p-limit';
import { TmError } from '../../../../shared/contract/errors.js';
import type { Message } from '../../../../shared/contract/schemas/messages.js';
import type { Room } from '../../../../shared/contract/schemas/rooms.js';
import { keep, readKept } from '../data/kept.js';
import { newKey } from '../data/new-key.js';
import type { Viewer } from '../data/viewer.js';
import { type KeptUpload, Upload } from '../files/upload.js';
import type { Kind } from './KindPicker.js';

export interface Draft<File = Upload> {
  /** One key for one content: sending again after a lost answer stores nothing twice. */
  key: string;
  text: string;
  kind?: Kind;
  mentions: string[];
  replyTo?: { messageId: string; isAnswer: boolean };
  files: File[];
}

export interface Outgoing<File = Upload> extends Draft<File> {
  /** The room's last seq when it was sent. */
  after: string;
  failed?: boolean;
}

interface Kept {
  draft: Draft<KeptUpload>;
  outgoing: Outgoing<KeptUpload>[];
}

const blank = (): Draft => ({ key: newKey(), text: '', mentions: [], files: [] });
const hasContent = ({ text, files }: Draft) => text.trim() !== '' || files.length > 0;
const isBlank = (draft: Draft) => !hasContent(draft) && !draft.replyTo && draft.mentions.length === 0;

const outboxes = new WeakMap<Viewer, Map<string, Outbox>>();

export function outboxOf(viewer: Viewer, room: string): Outbox {
  const ofViewer = outboxes.get(viewer) ?? new Map<string, Outbox>();
  const outbox = ofViewer.get(room) ?? new Outbox(viewer, room);
  outboxes.set(viewer, ofViewer.set(room, outbox));
  return outbox;
}

export class Outbox {
  draft = blank();
  /** What has left the box. */
  outgoing: Outgoing[] = [];
  /** Why the latest send failed. */
  error?: unknown;
  readonly #listeners = new Set<(stored?: Message) => void>();
  readonly #inOrder = pLimit(1);

  constructor(
    private readonly viewer: Viewer,
    private readonly room: string,
  ) {
    const kept = readKept<Kept>(viewer.me.id, `draft.${room}`);
    if (!kept) return;
    this.draft = { ...kept.draft, files: this.#uploadsOf(kept.draft.files) };
    this.outgoing = kept.outgoing.map((one) => ({ ...one, files: this.#uploadsOf(one.files) }));
    for (const one of this.outgoing) if (!one.failed) this.deliver(one);
  }

  onChange(listener: (stored?: Message) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  edit(change: Partial<Draft>): void {
    this.draft = { ...this.draft, ...change, key: newKey() };
    this.#changed();
  }

  readonly attach = (files: File[]): void =>
    this.edit({ files: [...this.draft.files, ...this.#uploadsOf(files)] });

  readonly detach = (upload: Upload): void => {
    upload.cancel();
    this.edit({ files: this.draft.files.filter((each) => each !== upload) });
  };

  /** Empties the box at once, so that nothing in it can go twice or stick to the next message. */
  send(kind: Kind, { lastSeq, members }: Room): boolean {
    if (!hasContent(this.draft)) return false;
    const mentions = this.draft.mentions.filter((id) => members.some((member) => member.id === id));
    const sent = { ...this.draft, kind, mentions, after: lastSeq };
    this.outgoing = [...this.outgoing, sent];
    this.draft = blank();
    this.deliver(sent);
    return true;
  }

  deliver(sent: Outgoing): void {
    [sent.failed, this.error] = [false, undefined];
    for (const file of sent.files) file.retry?.();
    this.#changed();
    void this.#inOrder(() => this.#post(sent)).then(
      (stored) => this.#remove(sent, stored),
      (error: unknown) => {
        [sent.failed, this.error] = [true, error];
        // With its room out of sight, the page says so.
        if (this.#listeners.size === 0) this.viewer.report(error);
        if (isBlank(this.draft)) this.takeBack(sent);
        else this.#changed();
      },
    );
  }

  /** Puts one that failed into the box again, before whatever is there. */
  takeBack(sent: Outgoing): void {
    const { key, text, kind, mentions, replyTo, files } = sent;
    const later = this.draft;
    this.draft = { key, text, kind, mentions, replyTo, files };
    if (hasContent(later))
      this.edit({ text: [text, later.text].filter(Boolean).join('\n\n'), files: [...files, ...later.files] });
    this.#remove(sent);
  }

  async #post({ key, text, kind, mentions, replyTo, files }: Outgoing): Promise<Message> {
    await Promise.all(files.map(({ settled }) => settled));
    const ids = files.flatMap(({ id }) => id ?? []);
    if (ids.length < files.length)
      throw new TmError('invalid_request', 'It was not sent, since a file did not arrive.');
    return this.viewer.call('messages.send', {
      room: this.room,
      key,
      text: text.trim() === '' ? '' : text,
      kind: kind === 'plain' ? undefined : kind,
      replyTo: replyTo?.messageId,
      mentions: mentions.length > 0 ? mentions : undefined,
      files: ids.length > 0 ? ids : undefined,
    });
  }

  #remove(sent: Outgoing, stored?: Message): void {
    this.outgoing = this.outgoing.filter((each) => each !== sent);
    this.#changed(stored);
    this.viewer.refresh();
  }

  #uploadsOf(sources: (File | KeptUpload)[]): Upload[] {
    const to = { viewer: this.viewer, room: this.room, onChange: () => this.#changed() };
    return sources.map((source) => new Upload(source, to));
  }

  #changed(stored?: Message): void {
    const { draft, outgoing } = this;
    const isEmpty = isBlank(draft) && outgoing.length === 0;
    keep(this.viewer.me.id, `draft.${this.room}`, isEmpty ? undefined : { draft, outgoing });
    this.#listeners.forEach((listener) => listener(stored));
  }
}
