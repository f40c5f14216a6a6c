// The protocol lets an agent name its modes as it likes, and most begin in one that never asks.
import { z } from 'zod';

/** The names under which agents ask before they act, the most careful first. */
const askingModes = ['read-only', 'readonly', 'ask', 'manual', 'default'];

const offer = z.object({
  sessionId: z.string().optional().catch(undefined),
  modes: z
    .object({ currentModeId: z.string(), availableModes: z.array(z.object({ id: z.string() })) })
    .optional()
    .catch(undefined),
  configOptions: z
    .array(
      z.object({
        id: z.string(),
        category: z.string().nullish(),
        currentValue: z.unknown().optional(),
        options: z.array(z.object({ value: z.string() })).catch([]),
      }),
    )
    .catch([]),
});

/** What a session says of itself as it opens. `optionId` is set if its mode is one of its config options. */
export function readSessionOffer(response: unknown) {
  const { sessionId, modes, configOptions = [] } = offer.safeParse(response).data ?? {};
  const option = (wanted: string) => configOptions.find(({ category }) => category === wanted);
  const asOption = modes ? undefined : option('mode');
  const offered = modes?.availableModes.map(({ id }) => id) ?? asOption?.options.map(({ value }) => value);
  return {
    sessionId,
    mode: modes?.currentModeId ?? asOption?.currentValue,
    askingMode: askingModes.find((name) => offered?.includes(name)),
    optionId: asOption?.id,
    model: z.string().safeParse(option('model')?.currentValue).data,
  };
}
