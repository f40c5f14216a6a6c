// Reads the few forms of shell command whose meaning is certain. Anything else is not read at all.

export interface SimpleCommand {
  words: string[];
  /** The shell would put file names or a home folder in place of some word. */
  expands: boolean;
  /** Its stderr is dropped, or joined to its stdout. */
  redirects?: boolean;
}

const longestCommand = 8192;

const token = new RegExp(
  [
    String.raw`(?<blank>[ \t]+)`,
    String.raw`(?<joint>&&|\|\||[|;])`,
    String.raw`(?<quiet>(?<=[ \t])2>(?:/dev/null|&1)(?![^ \t|;]))`,
    String.raw`'(?<single>[^']*)'`,
    String.raw`"(?<double>(?:[^"\\$\x60]|\\[^\n])*)"`,
    String.raw`\\(?<escaped>[^\n])`,
    String.raw`(?<plain>(?:[\p{L}\p{N}\p{M}_@%+=:,./-]|(?<=[\w~^])[~^])+)`,
    String.raw`(?<pattern>[*?[\]~^])`,
  ].join('|'),
  'guy',
);

/**
 * The commands that `&&`, `||`, `;` and `|` join. Undefined if the line has another redirection, a
 * substitution, a variable, a comment, a group or a second line.
 */
export function simpleCommands(line: string): SimpleCommand[] | undefined {
  if (line.length > longestCommand) return undefined;
  const source = line.replace(/^[ \t\n]+/, '').replace(/(?<![ \t\n\\])[ \t\n]+$/, '');
  let command: SimpleCommand = { words: [], expands: false };
  const commands = [command];
  let inWord = false;
  let read = 0;
  for (const { 0: text, groups = {} } of source.matchAll(token)) {
    read += text.length;
    const { quiet, joint, single, double, escaped, plain, pattern } = groups;
    const piece = single ?? double?.replace(/\\([\\"$`])/g, '$1') ?? escaped ?? plain ?? pattern;
    if (quiet) command.redirects = true;
    if (joint) commands.push((command = { words: [], expands: false }));
    if (piece !== undefined) {
      // To zsh, `=name` is the path of a program.
      command.expands ||= pattern !== undefined || (!inWord && plain?.startsWith('=') === true);
      command.words.push((inWord ? command.words.pop() : '') + piece);
    }
    inWord = piece !== undefined;
  }
  return read === source.length && commands.every(({ words }) => words.length > 0) ? commands : undefined;
}

/** The words of a line that is one command, with nothing chained, piped, redirected or substituted. */
export function wordsOfCommand(line: string): string[] | undefined {
  const [only, other] = simpleCommands(line) ?? [];
  return other || only?.redirects ? undefined : only?.words;
}
