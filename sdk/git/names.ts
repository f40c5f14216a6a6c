import { type Owner, digestOf } from './place.js';

const slugChars = 32;

/** Such as `tm/fix-the-login-4a29ac4a`. Its end tells apart two agents that work on one thread. */
export function branchFor({ runtimeId, id }: Owner, title: string): string {
  const plain = title.slice(0, 200).replaceAll('ı', 'i').normalize('NFKD').replace(/\p{M}/gu, '');
  let slug = '';
  for (const word of plain.toLowerCase().match(/[a-z0-9]+/g) ?? []) {
    if (slug.length + word.length > slugChars) break;
    slug += `${word}-`;
  }
  return `tm/${slug}${digestOf(runtimeId, id)}`;
}

/** The refs below this keep the commits of a branch's work that are not on it. */
export const keptUnder = (branch: string) => `refs/${branch.replace(/^tm\//, 'tm/kept/')}/`;
