// Reads the files that users write: strict JSON, or YAML by its name. A fault names its line.
import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import jsonc from 'jsonc-parser';
import { isMap, isNode, isScalar, parseDocument } from 'yaml';
import type { z } from 'zod';
import { type ErrorCode, TmError, messageOf } from '../../shared/contract/errors.js';
import { ValidationError, validate } from '../../shared/contract/validate.js';
import { doubtAboutNumber } from '../../shared/text/numbers.js';
import { type Doubt, keepAsTyped } from './as-typed.js';
import { nestDottedKeys } from './dotted-keys.js';

const defaultMaxBytes = 1_048_576;
const doubtsShown = 5;

interface Parsed {
  value: unknown;
  doubts: Doubt[];
  offsetOf(path: PropertyKey[]): number | undefined;
}

type Refuse = (fault: string, offset?: number) => never;

interface ReadOptions {
  code?: ErrorCode;
  maxBytes?: number;
  mayBeEmpty?: boolean;
  /** For a file that something has long been started with: a value in doubt gets a process warning, not a refusal. */
  isSettled?: boolean;
}

export function readConfigFile<Schema extends z.ZodType>(
  path: string,
  schema: Schema,
  options?: ReadOptions,
): Promise<z.output<Schema>> {
  return readConfigFileThen(path, schema, (value) => value, options);
}

/** A `ValidationError` from `use` gets its line too. */
export async function readConfigFileThen<Schema extends z.ZodType, Result>(
  path: string,
  schema: Schema,
  use: (value: z.output<Schema>) => Result | Promise<Result>,
  { code = 'invalid_config', maxBytes = defaultMaxBytes, mayBeEmpty = true, isSettled }: ReadOptions = {},
): Promise<Result> {
  const text = await readTextFile(path, maxBytes);
  const placed = (fault: string, offset?: number) =>
    `${path}${offset === undefined ? '' : `, line ${text.slice(0, offset).split('\n').length}`}: ${fault}`;
  const refuse: Refuse = (fault, offset) => {
    throw new TmError(code, placed(fault, offset));
  };
  const parsed = /\.ya?ml$/i.test(path) ? parseYaml(text, schema, refuse) : parseJson(text, refuse);
  if (parsed.value === undefined && !mayBeEmpty) refuse('is empty. To go back to the defaults, write {}.');
  for (const { message, offset } of parsed.doubts.slice(0, doubtsShown))
    if (isSettled) process.emitWarning(placed(message, offset), 'TmWarning');
    else refuse(message, offset);
  try {
    nestDottedKeys(parsed.value, schema);
    return await use(validate(schema, parsed.value === undefined ? {} : parsed.value));
  } catch (error) {
    if (!(error instanceof ValidationError)) throw error;
    // Any end of the path may have been written as one dotted key.
    const spellings = error.path.map((_, at, all) => [...all.slice(0, at), all.slice(at).join('.')]);
    const offsets = [error.path, ...spellings].map((each) =>
      each.length > 0 ? parsed.offsetOf(each) : undefined,
    );
    return refuse(
      error.message,
      offsets.find((offset) => offset !== undefined),
    );
  }
}

/** A UTF-8 file without its BOM, and with line feeds for line ends. */
export async function readTextFile(path: string, maxBytes = defaultMaxBytes): Promise<string> {
  const refuse = (fault: string) => new TmError('invalid_config', `${path} ${fault}`);
  const bytes = await buffer(createReadStream(path, { end: maxBytes })).catch(
    (error: NodeJS.ErrnoException) => {
      throw refuse(error.code === 'ENOENT' ? 'does not exist.' : `cannot be read: ${messageOf(error)}`);
    },
  );
  if (bytes.length > maxBytes) throw refuse(`is larger than the limit of ${maxBytes} bytes.`);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes).replace(/\r\n?/g, '\n');
  } catch {
    throw refuse('is not UTF-8 text. Save it as UTF-8.');
  }
}

function parseYaml(text: string, schema: z.ZodType, refuse: Refuse): Parsed {
  const document = parseDocument(text, { prettyErrors: false, stringKeys: true });
  const [fault] = document.errors;
  if (fault) {
    const [line = ''] = text.slice(text.lastIndexOf('\n', fault.pos[0]) + 1).split('\n', 1);
    refuse(`not valid YAML: ${pasteFault(line) ?? fault.message}`, fault.pos[0]);
  }
  let value: unknown, doubts: Doubt[];
  try {
    doubts = keepAsTyped(document, text, schema);
    value = document.toJS() ?? undefined;
  } catch (error) {
    refuse(`not valid YAML: ${messageOf(error)}`);
  }
  const offsetOf = (path: PropertyKey[]) => {
    const parent = document.getIn(path.slice(0, -1), true);
    const node = isMap(parent)
      ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === path.at(-1))?.key
      : document.getIn(path, true);
    return isNode(node) ? node.range?.[0] : undefined;
  };
  return { value, doubts, offsetOf };
}

function parseJson(text: string, refuse: Refuse): Parsed {
  if (text.trim() === '') refuse('is empty. JSON with no settings is {}.');
  const keysSeen: Set<string>[] = [];
  const doubts: Doubt[] = [];
  const visitor: jsonc.JSONVisitor = {
    onError: (fault, offset) => refuse(`not valid JSON: ${describeJsonFault(fault, text, offset)}`, offset),
    onObjectBegin: () => void keysSeen.push(new Set()),
    onObjectEnd: () => void keysSeen.pop(),
    onLiteralValue(_value, offset, length) {
      const message = doubtAboutNumber(text.slice(offset, offset + length));
      if (message) doubts.push({ message, offset });
    },
    onObjectProperty(key, offset) {
      if (keysSeen.at(-1)?.has(key)) refuse(`the key ${JSON.stringify(key)} is given twice`, offset);
      keysSeen.at(-1)?.add(key);
    },
  };
  try {
    jsonc.visit(text, visitor, { disallowComments: true });
  } catch (error) {
    if (error instanceof RangeError) refuse('is nested too deeply');
    throw error;
  }
  const offsetOf = (path: PropertyKey[]) => {
    const tree = jsonc.parseTree(text);
    return tree && jsonc.findNodeAtLocation(tree, path as jsonc.JSONPath)?.offset;
  };
  return { value: JSON.parse(text), doubts, offsetOf };
}

function describeJsonFault(fault: jsonc.ParseErrorCode, text: string, offset: number): string {
  const found = text.slice(offset, offset + 40).split('\n')[0] ?? '';
  if (/^(\/[/*]|#)/.test(found)) return 'comments need a file named .yaml';
  if (/^[}\]]/.test(found) && text.slice(0, offset).trimEnd().endsWith(','))
    return 'remove the comma before this bracket';
  if (/^['‘’“”]/.test(found)) return `text needs straight double quotes ("), at ${found}`;
  const pasted = pasteFault(found.slice(0, 3));
  if (pasted) return pasted;
  const words = jsonc
    .printParseErrorCode(fault)
    .replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
    .toLowerCase();
  return found === '' ? `${words} at the end` : `${words} at ${found}`;
}

/** What copying from a web page or a chat leaves behind. */
function pasteFault(text: string): string | undefined {
  if (text.startsWith('```')) return 'remove the lines with ``` around it';
  return /[^\S \t]/.test(text)
    ? 'a no-break or other special space stands where a plain one belongs'
    : undefined;
}
