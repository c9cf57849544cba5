/** A piece of text from the compiler, and the `syntax-*` style to show it in. */
export type Token = [style: string, text: string];

export function Tokens({ tokens }: { tokens: Token[] }) {
  return (
    <>
      {tokens.map(([style, text], index) => (
        <span key={index} class={`syntax-${style}`}>
          {index > 0 ? ` ${text}` : text}
        </span>
      ))}
    </>
  );
}
