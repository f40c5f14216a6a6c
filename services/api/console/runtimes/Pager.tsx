export function Pager({ newer, older }: { newer?: () => void; older?: () => void }) {
  if (!newer && !older) return null;
  // Not `disabled`, which would drop the keyboard's focus on the last page.
  return (
    <>
      <button class="button quiet" aria-disabled={!newer} onClick={newer}>
        Newer
      </button>
      <button class="button quiet" aria-disabled={!older} onClick={older}>
        Older
      </button>
    </>
  );
}
