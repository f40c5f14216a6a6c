import { isUtf8 } from 'node:buffer';
import { z } from 'zod';
import { type CheckedResult, type Usage, usage } from '../../../shared/contract/schemas/results.js';
import { validate, ValidationError } from '../../../shared/contract/validate.js';
import { HandlerError } from '../../worker/handler.js';
import { createOutputTail } from '../../worker/output-tail.js';
import { processResponse } from './schemas.js';

const usageAlone = z.object({ result: z.object({ usage }) });

/** The result in a program's whole stdout, or a HandlerError that names how it departs from the ABI. */
export function parseResponse(stdout: Buffer, jobKey: string): CheckedResult {
  function refuse(code: string, message: string): never {
    const detail = createOutputTail().detail(stdout.toString());
    throw new HandlerError(code, message, { usage: reportedUsage(stdout), detail });
  }

  if (!isUtf8(stdout)) refuse('process_invalid_encoding', 'stdout is not UTF-8');
  const line = stdout.toString().replace(/\r?\n$/, '');
  if (line.startsWith('\uFEFF'))
    refuse('process_invalid_encoding', 'stdout starts with a byte order mark; write plain UTF-8');
  if (line === '') refuse('process_no_response', 'The program exited with no response on stdout');
  if (/[\r\n]/.test(line))
    refuse(
      'process_extra_output',
      'stdout holds more than one line; log to stderr, and do not indent the JSON',
    );
  const response = parseJson(line);
  if (response === undefined)
    refuse(
      'process_invalid_json',
      'stdout is not one JSON value; log to stderr, and write only the response',
    );
  if (line !== line.trim()) refuse('process_extra_output', 'stdout holds blanks around the response');

  try {
    const checked = validate(processResponse, response);
    if (checked.jobKey === jobKey) return checked.result;
  } catch (error) {
    if (!(error instanceof ValidationError)) throw error;
    refuse(causeOf(response, error), `The response is invalid: ${error.message}`);
  }
  refuse('process_wrong_job_key', "The response's jobKey is not the request's");
}

function causeOf(response: unknown, { path }: ValidationError): string {
  if (processResponse.safeParse(response).error?.issues[0]?.code === 'unrecognized_keys')
    return 'process_unknown_key';
  return path[0] === 'result' ? 'invalid_result' : 'process_invalid_response';
}

/** What a response says that it spent, which counts even when its attempt fails. */
export function reportedUsage(stdout: Buffer): Usage | undefined {
  return usageAlone.safeParse(parseJson(stdout.toString())).data?.result.usage;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
