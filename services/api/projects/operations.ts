import { controlOperations } from './control.js';
import { openOperations } from './open.js';
import { taskOperations } from './tasks.js';
import { viewOperations } from './view.js';

export const projectOperations = {
  ...openOperations,
  ...viewOperations,
  ...controlOperations,
  ...taskOperations,
};
