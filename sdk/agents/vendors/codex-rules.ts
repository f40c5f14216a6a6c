// Each "always allow" in Codex is kept as a rule in its user's home, and no option turns those off. But of
// two rules that match, the stricter wins. So a thread is opened in a folder of ours, whose rules are the
// user's with "prompt" for their decision, and its prompts then name the folder to work in.
import { createHash, randomUUID } from 'node:crypto';
import { mkdir, readFile, readdir, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { configDirectory } from '../../config/profiles.js';

const askFirst = `def ask_first(pattern, *others, **named):
    prefix_rule(pattern=pattern, decision="prompt")

`;

/** Undefined if the user has no rules. */
export async function folderOfAskingRules(codexHome: string): Promise<string | undefined> {
  const home = join(codexHome, 'rules');
  const names = (await readdir(home).catch(() => [])).filter((name) => name.endsWith('.rules')).sort();
  if (names.length === 0) return undefined;
  const texts = await Promise.all(names.map((name) => readFile(join(home, name), 'utf8')));
  const digest = createHash('sha256').update(texts.join('\0')).digest('hex').slice(0, 16);
  const folder = join(configDirectory(), 'codex-rules', digest);
  const rules = join(folder, '.codex', 'rules');
  await mkdir(rules, { recursive: true, mode: 0o700 });
  for (const [index, text] of texts.entries()) {
    // Another worker's Codex may be reading it.
    const draft = join(folder, randomUUID());
    await writeFile(draft, askFirst + text.replace(/\bprefix_rule\b/g, 'ask_first'));
    await rename(draft, join(rules, `${index}.rules`));
  }
  return folder;
}
