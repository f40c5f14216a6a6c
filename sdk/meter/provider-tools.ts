// A provider runs some tools itself. They can reach any host, and their cost has no bound that a request states.
// So only those pass that the program is known to run, and a new kind is left out until it is listed here.
import type { Body } from './apis/api.js';
import { type Incoming, Refused } from './incoming.js';

export interface ToolRules {
  allowsSearch: boolean;
  /** In the sandbox, a file that the provider fetches would be a way to any host. */
  allowsLinks: boolean;
  onLeftOut: (tool: string) => void;
}

const programsTypes =
  /^(function|custom|namespace|local_shell|apply_patch|computer(_use_preview)?|(bash|text_editor|computer|memory)_\d+)$/;
/** Gemini's tools have no type: each field is one. */
const programsFields = /^(function_?declarations|computer_?use)$/i;
const search = /^(web_search|google_?search)|-search-|:online$/i;

/** These bring such tools with no word in `tools`. */
const toolFields = ['mcp_servers', 'container', 'prompt', 'plugins', 'web_search_options'];
const searchingModels = /-search-|:online$/;

/** The program's own data, in which the provider acts on nothing. */
const dataFields = /schema$|^(args|arguments|response|parameters|metadata|function_?declarations)$/i;

const isObject = (value: unknown): value is Body => typeof value === 'object' && value !== null;
const isGiven = (value: unknown) => (Array.isArray(value) ? value.length > 0 : Boolean(value));

/** The names of what the provider would run for one entry of `tools`. */
function providersPart(tool: unknown, isGemini: boolean): string[] {
  if (!isObject(tool)) return [];
  if (isGemini) return Object.keys(tool).filter((field) => !programsFields.test(field));
  const type = tool.type ?? 'custom';
  if (typeof type !== 'string') return ['unknown'];
  if (type === 'tool_search' && tool.execution === 'client') return [];
  if (type === 'shell' && isObject(tool.environment) && tool.environment.type === 'local') return [];
  return programsTypes.test(type) ? [] : [type];
}

function isLink(field: string, value: unknown): boolean {
  if (field === 'source') return isObject(value) && value.type === 'url';
  if (!/^((image|file|video|audio)_url|file_?uri|file_data)$/i.test(field)) return false;
  const address = isObject(value) ? value.url : value;
  if (typeof address !== 'string') return false;
  // That one may also be bare base64.
  return field === 'file_data' ? /^(?!data:)[^:]*:/.test(address) : !address.startsWith('data:');
}

const refusal = (name: string) =>
  new Refused(
    400,
    `The meter does not pass on ${JSON.stringify(name.slice(0, 100))}, which the provider would run itself.${search.test(name) ? ' The operator can: --allow-search' : ''}`,
  );

/** Takes them out of the request, since agents offer some unasked. Refuses one that is nothing without them. */
export function leaveOutProviderTools({ json, path }: Incoming, rules: ToolRules): void {
  const isGemini = path.includes('/models/');
  const isBarred = (name: string) => !(rules.allowsSearch && search.test(name));
  const model = typeof json.model === 'string' && searchingModels.test(json.model) ? [json.model] : [];
  const brought = [...toolFields.filter((field) => isGiven(json[field])), ...model].find(isBarred);
  if (brought) throw refusal(brought);

  function sift(tools: unknown): unknown[] {
    const all = [tools].flat();
    const barredIn = (tool: unknown) => providersPart(tool, isGemini).filter(isBarred);
    const kept = all.flatMap((tool) => {
      const barred = barredIn(tool);
      if (barred.length === 0) return [tool];
      const rest = Object.entries(tool as Body).filter(([field]) => !barred.includes(field));
      return isGemini && rest.length > 0 ? [Object.fromEntries(rest)] : [];
    });
    const barred = all.flatMap(barredIn);
    if (barred[0] !== undefined && kept.length === 0) throw refusal(barred[0]);
    barred.forEach(rules.onLeftOut);
    return kept;
  }

  // Tools may also be declared among the input's items, and within one another.
  function visit(part: unknown): void {
    if (Array.isArray(part)) return part.forEach(visit);
    if (!isObject(part)) return;
    const isToolCall = part !== json && typeof part.type === 'string' && part.type.endsWith('tool_use');
    for (const [field, value] of Object.entries(part)) {
      if (dataFields.test(field) || (isToolCall && field === 'input')) continue;
      if (!rules.allowsLinks && isLink(field, value))
        throw new Refused(
          400,
          'From the sandbox, a file is sent as data: the provider may fetch no address.',
        );
      if (field === 'tools' && isObject(value)) part.tools = sift(value);
      visit(part[field]);
    }
  }
  visit(json);
}
