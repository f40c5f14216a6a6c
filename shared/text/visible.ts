const unseen = /(?![\t\n ])[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]/gu;

const named = (character: string) =>
  `<U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}>`;

/** For what a person must judge: whatever would act on the screen, or hide on it, is spelled out and not dropped. */
export function visible(text: string): string {
  return text.replace(unseen, named);
}

export function visibleLine(text: string): string {
  return visible(text).replace(/[\t\n]/g, named);
}
