// The API's description, from the schemas that validate its requests.
import { z } from 'zod';
import { endpoints } from '../../../shared/contract/endpoints.js';
import { errorCatalogue } from '../../../shared/contract/errors.js';
import { type EndpointName, type Route, hasBody, routes } from '../../../shared/contract/routes.js';
import { version } from '../../../shared/installation/version.js';

interface ObjectSchema {
  properties: Record<string, { type?: string; description?: string }>;
  required?: string[];
}

/** A policy is described by what may be written, which is also the shape in which it comes back. */
function toJsonSchema(schema: z.ZodType): object {
  const { $schema, ...described } = z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });
  return described;
}

const inputSchemas = new Map<EndpointName, ObjectSchema>();

export function inputSchemaOf(name: EndpointName): ObjectSchema {
  if (!inputSchemas.has(name)) inputSchemas.set(name, toJsonSchema(endpoints[name].input) as ObjectSchema);
  return inputSchemas.get(name) as ObjectSchema;
}

const json = (schema: object) => ({ content: { 'application/json': { schema } } });
const bytes = { content: { 'application/octet-stream': {} } };

function describeOperation(name: EndpointName): object {
  const route: Route = routes[name];
  const { properties, required = [], ...input } = inputSchemaOf(name);
  const inPath = (field: string) => route.path.split('/').includes(`:${field}`);
  const fields = Object.entries(properties);
  const body = {
    ...input,
    properties: Object.fromEntries(fields.filter(([field]) => !inPath(field))),
    required: required.filter((field) => !inPath(field)),
  };
  return {
    operationId: name,
    summary: endpoints[name].summary,
    tags: name.split('.', 1),
    security: route.needs === 'public' ? [] : [{ token: route.needs }],
    parameters: fields
      .filter(([field]) => inPath(field) || !hasBody(route))
      .map(([field, schema]) => ({
        name: field,
        in: inPath(field) ? 'path' : 'query',
        required: required.includes(field),
        schema,
      })),
    ...(hasBody(route) && { requestBody: { required: body.required.length > 0, ...json(body) } }),
    ...(route.raw === 'request' && { requestBody: bytes }),
    responses: {
      [route.status ?? 200]: {
        description: 'Done',
        ...(route.raw === 'response' ? bytes : json(toJsonSchema(endpoints[name].output))),
      },
      default: { description: 'Refused', ...json({ $ref: '#/components/schemas/Error' }) },
    },
  };
}

function describeApi(): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const name of Object.keys(routes) as EndpointName[]) {
    const { method, path } = routes[name];
    (paths[path.replace(/:(\w+)/g, '{$1}')] ??= {})[method.toLowerCase()] = describeOperation(name);
  }
  const codes = Object.entries(errorCatalogue).flatMap(([code, kind]) => ('status' in kind ? code : []));
  const error = z.object({ code: z.enum(codes), message: z.string(), retryAfterMs: z.number().optional() });
  return {
    openapi: '3.1.0',
    info: { title: 'Terminal Message', version },
    paths,
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
      schemas: { Error: toJsonSchema(z.object({ error })) },
    },
  };
}

let document: object | undefined;

export function openApiDocument(): object {
  return (document ??= describeApi());
}
