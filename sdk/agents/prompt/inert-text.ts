// Coding agents take some text for their own syntax: a command at the start, a file after an @, and for
// Codex a skill after a $.

export interface Syntax {
  commands: boolean;
  files?: boolean;
  skills?: boolean;
}

export const escapeNote =
  '(Where a word above began with an at sign or a dollar sign, a backslash may have been put beside that sign. It is no part of the text.)';

export function startsLikeCommand(prompt: string): boolean {
  return /^[\s\p{C}]*[/$!#]/u.test(prompt);
}

export function escapeMentions(text: string, { files, skills }: Syntax): string {
  const withoutFiles = files ? text.replace(/(?<![\p{L}\p{N}_\\])@(?=\S)/gu, '\\@') : text;
  return skills ? withoutFiles.replace(/\$(?=[a-z]|[A-Z][a-z])/g, '$\\') : withoutFiles;
}
