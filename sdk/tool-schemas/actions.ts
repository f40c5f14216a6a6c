// A tool with several actions takes one flat object, since model providers refuse a union at the top of
// a tool's schema. These check which of its fields go with which action.
import { z } from 'zod';
import { describeUnknown } from '../../shared/contract/validate.js';

/** Each action's fields. One that may be left out ends in `?`. */
export type ActionFields<Action extends string = string> = Record<Action, readonly string[]>;

export function oneOf<const Name extends string>(what: string, names: readonly Name[]) {
  return z.enum(names, {
    error: ({ input }) =>
      typeof input === 'string' ? describeUnknown(what, input, names) : `is required (${names.join(', ')})`,
  });
}

export function actionOf<Action extends string>(actions: ActionFields<Action>) {
  return oneOf('action', Object.keys(actions) as Action[]);
}

export function fitsAction<Action extends string>(actions: ActionFields<Action>) {
  return ({ action, ...fields }: { action: Action }, context: z.RefinementCtx): void => {
    const refuse = (field: string, message: string) =>
      context.addIssue({ code: 'custom', path: [field], message });
    const taken = actions[action].map((field) => field.replace('?', ''));
    const given = Object.entries(fields).flatMap(([field, value]) => (value === undefined ? [] : [field]));
    for (const field of given.filter((name) => !taken.includes(name)))
      refuse(field, `is not for ${action}, which takes ${taken.join(', ') || 'nothing'}`);
    for (const field of actions[action].filter((name) => !name.endsWith('?') && !given.includes(name)))
      refuse(field, `is required for ${action}`);
  };
}
