// A file's name is a label that its sender chose. This is the one way from a label to a name on a disk.
import { cutToBytes, stripControls, toStorable } from '../text/text.js';

const unnamed = 'file';
/** Below the 255 of common file systems, with room for a number. */
const stemBytes = 180;
const windowsDevice = /^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(\.|$)/i;

/** On one line, and unable to drive a terminal. */
export function toLabel(name: string): string {
  return stripControls(toStorable(name)).replace(/[\t\n]/g, ' ') || unnamed;
}

/**
 * One plain name that any system takes. It is never hidden, since a new `.envrc` or `.bash_profile` would
 * be run, and never reads as an option. Each `copy` above 1 gives another name.
 */
export function toDiskName(label: string, copy = 1): string {
  const last =
    toLabel(label)
      .split(/[/\\]/)
      .findLast((part) => /[^. ]/.test(part)) ?? unnamed;
  const plain = last.trim().replace(/[<>:"|?*]|^[.~-]/g, '_');
  const extension = /(\.tar)?\.[a-z\d]{1,16}$/i.exec(plain)?.[0] ?? '';
  const stem = cutToBytes(plain.slice(0, plain.length - extension.length), stemBytes).replace(/[. ]$/, '_');
  const name = `${stem || unnamed}${copy > 1 ? `-${copy}` : ''}${extension}`;
  return windowsDevice.test(name) ? `_${name}` : name;
}
