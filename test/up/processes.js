import { readFileSync, readdirSync, readlinkSync } from 'node:fs';

/** Each live process that has the folder in its variables or works in it, as `{pid, command}`. */
export function processesOf(folder) {
  return readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .flatMap((pid) => {
      try {
        const traces = readFileSync(`/proc/${pid}/environ`, 'utf8') + readlinkSync(`/proc/${pid}/cwd`);
        const command = readFileSync(`/proc/${pid}/cmdline`, 'utf8').replaceAll('\0', ' ');
        return traces.includes(folder) ? { pid: Number(pid), command } : [];
      } catch {
        return [];
      }
    });
}
