import type { ComponentChildren } from 'preact';
import { useId } from 'preact/hooks';

interface Props<Value> {
  label: string;
  options: [Value, ComponentChildren][];
  chosen: Value;
  onChange: (value: Value) => void;
}

/** One of a few. */
export function Choice<Value extends string | number>({ label, options, chosen, onChange }: Props<Value>) {
  const name = useId();
  return (
    <div class="choices joined" role="radiogroup" aria-label={label}>
      {options.map(([value, words]) => (
        <label key={value}>
          <input type="radio" name={name} checked={value === chosen} onChange={() => onChange(value)} />
          {words}
        </label>
      ))}
    </div>
  );
}
