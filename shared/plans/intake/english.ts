import { type Sentence, wordSet } from './sentences.js';
import { speaksOfSoftware } from './software-words.js';

const greetings =
  'hi|hey|hello|ok|okay|alright|so|now|next|then|also|and|but|first|today|just|please|pls|plz|kindly|yo|well|btw|\\d+';

const auxiliaries =
  '(?:can|could|would|will|should|shall|do|does|did|is|are|was|were|have|has|may|might)(?:nt)?|cant|wont';

const question = new RegExp(
  `^(?:(?:${greetings}) )*(?:(?:how|what|why|who|which|where)s?\\b|when (?:${auxiliaries})\\b|any (?:idea|chance|tip|advice|thought)s?\\b` +
    `|(?:${auxiliaries}) (?:i|you|u|we|they|he|she|it|there|anyone|someone|anybody|somebody)\\b|(?:is|are|does|did) (?:the|this|that|my|our|your)\\b` +
    `|i (?:wonder|was wondering|am wondering)\\b)`,
);

const requests = [
  '(?:i|we)(?: really| also| now)? (?:need|want|would like|would love) (?:you|u) to',
  '(?:id|wed) (?:like|love) (?:you|u) to',
  '(?:your|the) (?:next )?(?:task|job|goal|mission|assignment) is to',
  'you (?:need to|have to|should|must)',
  'we (?:need|have) to',
  'need you to',
  'go ahead and',
  'help (?:me|us)(?: to)?',
  'lets|let us|go|time to',
].join('|');

const verbs =
  'build(?: out)?|create|make|write|develop|implement|code(?: up)?|program|design|scaffold|prototype|architect' +
  '|bootstrap|rebuild|rewrite|reimplement|set up|put together|stand up|spin up|whip up';

const command = new RegExp(
  `^(?:(?:${greetings}|${requests}) )*(?:(?:${verbs}|plan|research) and )?(${verbs})(?: and \\w+)?(?: for)?(?: me| us)? (.+)`,
);

const things = wordSet(`
  app application webapp service microservice tool toolkit library lib framework sdk api cli website site
  webshop platform system dashboard bot chatbot game server backend frontend back-end front-end pipeline
  plugin extension program software compiler interpreter parser engine crawler scraper portal client editor
  daemon proxy gateway package utility tracker generator marketplace store shop blog cms crm mvp prototype
  clone emulator simulator scheduler panel integration linter manager shortener converter
  aggregator analyzer analyser validator viewer visualizer downloader exporter importer runner transpiler
  storefront wiki forum addon add-on sync monitor calculator wrapper ide suite`);

/** A customer, a training plan, a parcel. With one of the plain verbs, more must show that software is meant. */
const everyday = wordSet(
  'client program package manager editor panel store shop blog forum monitor runner suite sync',
);
const plainVerbs = /^(create|make|write|design|set up|put together|whip up)$/;

const indefinite = wordSet('a an another some new');
const definite = wordSet('the this that our my your');

/** Words that end a noun phrase. The word before one of them is the thing that is asked for. */
const links = wordSet(`
  that which where who to for with without in on of from by at as so and or but using like called named
  about into against around over via based similar capable please we i now today tonight`);

/** Words that cannot describe a thing, as in "make sure the service ..." or "build is a tool ...". */
const notDescriptions = wordSet(
  'a an the this my our your sure it is are was were has have had failed broke',
);

/** With "the", these mostly mean compiling, configuring or changing what already exists. */
const needNewThing = /^(build|make|set up|spin up|stand up|bootstrap|program)$/;

/** What follows these is someone else's sentence. */
const reporting = /\b(said|says|told|wrote|reads|asked|titled|example|like|called|motto|advice)$/;
const leadsIn = /^(when|whenever|if|once|after|before|for|using|in|with|as|since|by|from|starting|based)$/;

export function asksInEnglish(sentence: Sentence): boolean {
  const [first = [], second = []] = sentence;
  // A short first clause is a greeting or a name.
  return question.test(first.join(' ')) || (first.length <= 3 && question.test(second.join(' ')));
}

/** The verb and the thing, if the sentence tells its reader to make something of project size. */
export function orderInEnglish(sentence: Sentence): [string, string] | undefined {
  for (const [index, clause] of sentence.entries()) {
    const [, verb] = command.exec(clause.join(' ')) ?? [];
    // Commas between adjectives do not end the thing's description.
    const [, , object] = command.exec([clause, ...adjectivesAfter(sentence, index)].flat().join(' ')) ?? [];
    const thing = verb && object && thingOf(verb, object.split(' '));
    if (verb && thing && isSoftware(verb, thing, sentence)) return [verb, thing];
    if (reporting.test(clause.join(' ')) || clause.includes('was')) return undefined;
    if (clause.length > 4 && !leadsIn.test(clause[0] ?? '')) return undefined;
    if (/^(i|we|they|he|she)$/.test(clause[0] ?? '')) return undefined;
  }
  return undefined;
}

function isSoftware(verb: string, thing: string, sentence: Sentence): boolean {
  if (!everyday.has(thing) || !plainVerbs.test(verb)) return true;
  return speaksOfSoftware(sentence) || new RegExp(`${thing} (that|which) `).test(sentence.flat().join(' '));
}

function adjectivesAfter(sentence: Sentence, index: number): string[][] {
  return things.has(sentence[index]?.at(-1) ?? '') ? [] : sentence.slice(index + 1, index + 3);
}

function thingOf(verb: string, [first = '', ...rest]: string[]): string | undefined {
  const known = definite.has(first);
  const words = known || indefinite.has(first) ? rest : [first, ...rest];
  if (known && needNewThing.test(verb) && !words.includes('new')) return undefined;
  for (const [index, word] of words.slice(0, 9).entries()) {
    const next = words[index + 1];
    const ends = next === undefined || links.has(next) || /..(ing|ed)$/.test(next);
    if (ends && things.has(word) && (words !== rest ? links.has(next ?? '') : true)) return word;
    if (notDescriptions.has(word) || (links.has(word) && word !== 'and')) return undefined;
  }
  return undefined;
}
