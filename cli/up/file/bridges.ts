// The programs of tm.yaml that run in the owner's name, and carry messages to another place.
import { wantedNotifiers } from './notifiers.js';
import type { UpFile } from './schema.js';
import { telegramBridge } from './telegram.js';
import type { WantedBridge } from './wanted.js';

/** Each key of the file that names bridges has a line here. Throw a fault with `faultAt`. */
const sections: ((file: UpFile) => WantedBridge[] | Promise<WantedBridge[]>)[] = [
  wantedNotifiers,
  telegramBridge,
];

export async function wantedBridges(file: UpFile): Promise<WantedBridge[]> {
  const bridges: WantedBridge[] = [];
  for (const section of sections) bridges.push(...(await section(file)));
  return bridges;
}
