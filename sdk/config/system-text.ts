import { z } from 'zod';

/** An argument, a path or a variable's value: the system ends each of them at NUL. */
export const systemText = z.string().refine((value) => !value.includes('\0'), 'must not hold NUL');
