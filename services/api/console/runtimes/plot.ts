// Bundled apart, and fetched with the first chart that needs it.
export { default as UPlot } from 'uplot';
