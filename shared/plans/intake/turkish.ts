// The words are folded: "geliştir" is `gelistir` here, and "aracı" is `araci`.
import { type Sentence, wordSet } from './sentences.js';
import { speaksOfSoftware } from './software-words.js';

const particle = /^m[iu](?:s[iu]n(?:[iu]z)?|y[iu][mz]|yd[iu](?:[mnk]|n[iu]z)?|d[iu]r|ym[iu]s)?$/;
/** The particle as it is often typed, joined to its verb: "yaparmısın". */
const joinedParticle = /(?:[aeiu]r|[ae]z)m[iu](?:s[iu]n(?:[iu]z)?|y[iu][mz])$/;
const alwaysAsking = wordSet('acaba sence sizce');
const questionWords = wordSet(
  'ne neden nicin niye nasil nedir neler nelerdir nerede nereden nereye hangi hangisi kim kac',
);

const verbs = 'gelistir|olustur|yap|yaz|kur|kodla|tasarla|hazirla|programla|uret|(?:insa|implemente?) e[td]';
/** "geliştir", "geliştirin", "geliştirelim", "geliştirsene", "geliştiriver"; never "geliştirme" or "geliştirdim". */
const imperative = '(?:y?[iu]n(?:[iu]z)?|y?[ae]l[iu]m|s[ae]n[ae]|y?[iu]ver)?';
/** "geliştirmeni istiyorum", "geliştirmemiz lazım". */
const wish =
  'm[ae](?:n(?:iz)?i (?:istiyoru[mz]|rica ediyoru[mz]|rica ederim|bekliyoru[mz])|(?:n|niz|miz) (?:lazim|gerek|gerekiyor)|y[ae] basla(?:yin|yalim)?)';

const things =
  'uygulama|arac|servis|mikroservis|kutuphane|site|websitesi|platform|sistem|yazilim|program|oyun|bot|chatbot|api|cli' +
  '|sdk|panel|pano|sunucu|eklenti|uzanti|portal|derleyici|yorumlayici|ayristirici|motor|altyapi|arayuz|istemci|paket' +
  '|backend|frontend|dashboard|app|pipeline|otomasyon|entegrasyon|magaza|blog|crm|editor|prototip';
/** Plural, possessive and accusative: the endings that a verb's direct object can have. */
const objectEnding = '(?:l[ae]r)?(?:[sy]?[iu](?:n[iu])?)?';
const adverbs =
  'bana|bize|lutfen|hemen|sifirdan|bastan|yeniden|hizlica|acilen|bugun|daha|da|de|(?:benim|bizim) icin|\\S+ (?:ile|kullanarak|dilinde)';
const afterVerb = 've|lutfen|bana|bize|ki|hemen|bakalim|artik|(?:benim|bizim) icin';

// Turkish puts the object just before its verb, so "uygulama için bir slogan yaz" asks for no app.
const command = new RegExp(
  `(?:^| )((?:${things})${objectEnding})(?: (?:${adverbs}))* (?:(?:${verbs})(?:y?[iu]p| ve) )?((?:${verbs})(?:${imperative}|${wish}))(?:$| (?:${afterVerb})\\b)`,
);

/** In speech the verb may come first: "geliştir bana bir uygulama". */
const inverted = new RegExp(
  `^((?:${verbs})${imperative}) (?:bana|bize) (?:\\S+ ){0,6}((?:${things})${objectEnding})$`,
);

/** Without "bir", these mostly mean installing, preparing or naming what already exists. */
const needNewThing = /^(kur|hazirla|yap|yaz)/;
/** A timetable, a parcel, a notice board. With one of the plain verbs, more must show that software is meant. */
const everyday = /^(program|paket|pano|magaza|motor|editor)/;
const plainVerbs = /^(olustur|yap|kur|tasarla|hazirla|uret)/;
const reporting = wordSet('dedi demis diyor dediler diyorlar demisti diye');

export function asksInTurkish(sentence: Sentence): boolean {
  const words = sentence.flat();
  if (words.some((word) => particle.test(word) || joinedParticle.test(word) || alwaysAsking.has(word)))
    return true;
  // In "kimin ne kadar harcadığını gösteren bir uygulama yap" the question word asks nothing.
  return words.some((word) => questionWords.has(word)) && !orderInTurkish(sentence);
}

/** The verb and the thing, if the sentence tells its reader to make something of project size. */
export function orderInTurkish(sentence: Sentence): [string, string] | undefined {
  const words = sentence.flat();
  if (words.some((word) => reporting.has(word))) return undefined;
  for (const clause of sentence.map((part) => part.join(' '))) {
    const [thing, verb] = command.exec(clause)?.slice(1) ?? inverted.exec(clause)?.slice(1).reverse() ?? [];
    if (!thing || !verb || !isSoftware(verb, thing, sentence)) continue;
    const isKnown = /\b(bu|su|o) (\S+ )?$/.test(clause.slice(0, clause.indexOf(thing)));
    const isNew = words.some(
      (word) =>
        /^(bir|bi|yeni|sifirdan|yeniden)$/.test(word) || (!isKnown && /^(bana|bize|icin)$/.test(word)),
    );
    if (isNew || !needNewThing.test(verb)) return [verb, thing];
  }
  return undefined;
}

function isSoftware(verb: string, thing: string, sentence: Sentence): boolean {
  if (!everyday.test(thing) || !plainVerbs.test(verb)) return true;
  // "… hesaplayan bir program" says what the thing does.
  return (
    speaksOfSoftware(sentence) || new RegExp(`[ae]n (\\S+ )?bir ${thing}`).test(sentence.flat().join(' '))
  );
}
