export { defaultDataDirectory } from '../contract/data-directory.js';
