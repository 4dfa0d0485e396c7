/** Finding, making and saving things on the page. Text only ever goes in as text. */

export function find<T extends Element = HTMLInputElement>(id: string): T {
  const element = document.querySelector<T>(`#${id}`);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

export function make<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<HTMLElementTagNameMap[K]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function spaced(name: string): string {
  return name.replaceAll("_", " ");
}

let fading: number | undefined;

export function say(text: string, refused = false): void {
  const message = find<HTMLElement>("message");
  [message.textContent, message.hidden] = [text, false];
  message.classList.toggle("refused", refused);
  clearTimeout(fading);
  fading = window.setTimeout(() => (message.hidden = true), refused ? 20_000 : 10_000);
}

/** Runs `action`, and shows why if it is refused. */
export async function attempt(action: () => void | Promise<void>, about = ""): Promise<void> {
  try {
    await action();
  } catch (error) {
    say(about + (error instanceof Error ? error.message : String(error)), true);
  }
}

export function save(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content]));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
