export function Figures({ of }: { of: { label: string; value: string; note?: string }[] }) {
  return (
    <dl class="figures card">
      {of.map(({ label, value, note }) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>
            {value} {note && <small>{note}</small>}
          </dd>
        </div>
      ))}
    </dl>
  );
}
