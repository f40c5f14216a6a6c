export const kinds = {
  question: { label: 'Question', prompt: 'Ask something, and follow it to its answer' },
  plain: { label: 'Text', prompt: 'Write a message that needs no answer' },
  information: { label: 'Info', prompt: 'Share something that starts no handler' },
};
export type Kind = keyof typeof kinds;

export function KindPicker({ kind, onChange }: { kind: Kind; onChange: (kind: Kind) => void }) {
  return (
    <div class="choices joined" role="radiogroup" aria-label="Send as">
      {(Object.keys(kinds) as Kind[]).map((each) => (
        <label key={each}>
          <input type="radio" name="kind" checked={each === kind} onChange={() => onChange(each)} />
          {kinds[each].label}
        </label>
      ))}
    </div>
  );
}
