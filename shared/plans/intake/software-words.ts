import { type Sentence, wordSet } from './sentences.js';

const software = wordSet(`
  python javascript typescript node node.js react vue svelte angular next.js django flask rails rust golang java
  kotlin swift flutter php ruby sql sqlite postgres postgresql redis docker npm http rest graphql grpc oauth json csv
  markdown api cli web online mobile mobil desktop masaustu terminal command-line browser tarayici android ios
  admin yonetim login password sifre database veritabani e-commerce e-ticaret multiplayer 2d 3d`);

/** Tells a "client", "program" or "paket" that is software from an everyday one. */
export function speaksOfSoftware(sentence: Sentence): boolean {
  return sentence.flat().some((word) => software.has(word));
}
