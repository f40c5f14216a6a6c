// A worker's messages name the flags of `tm worker run`. For one that `tm up` runs, those are keys of tm.yaml.

const keyOf = (flag: string) => flag.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());

/** A quoted command stays as it is. */
export function flagsAsKeys(message: string): string {
  return message.replace(/"[^"]*"|(?<=^|\s)--([a-z][a-z-]*)/g, (found, flag?: string) =>
    flag ? `"${keyOf(flag)}"` : found,
  );
}

const option = String.raw`--(access|allow|allow-command|allow-host) ('[^']*'|[^\s,]+)`;

/** The options at the start of a refusal's mend, as the lines to write. */
export function optionsAsLines(mend: string): string {
  return mend.replace(new RegExp(`^${option}( ${option})*`), (options) => {
    const written = Array.from(options.matchAll(new RegExp(option, 'g')), ([, flag = '', value = '']) =>
      flag === 'access'
        ? `access: ${value}`
        : `${keyOf(flag)}: [${/^[\w'][^[\]]*$/.test(value) ? value : `'${value}'`}]`,
    );
    return `${written.join(' and ')} in tm.yaml`;
  });
}
