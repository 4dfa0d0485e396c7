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
  message.textContent = text;
  message.hidden = false;
  message.classList.toggle("refused", refused);
  message.onclick = () => (message.hidden = true);
  clearTimeout(fading);
  // A refusal stays until it is cured or clicked away.
  if (!refused) fading = window.setTimeout(() => (message.hidden = true), 10_000);
}

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Runs `action`, and shows why if it is refused. */
export async function attempt(action: () => void | Promise<void>, about = ""): Promise<void> {
  const message = find<HTMLElement>("message");
  message.hidden ||= message.classList.contains("refused");
  try {
    await action();
  } catch (error) {
    say(about + causeOf(error), true);
  }
}

/** The index of the answer that is chosen, or nothing if the question is dismissed. */
export function ask(question: string, answers: string[]): Promise<number | undefined> {
  const buttons = answers.map((answer, index) => make("button", { value: String(index) }, answer));
  const form = make("form", { method: "dialog", className: "row" }, ...buttons, make("button", {}, "Skip"));
  const dialog = document.body.appendChild(make("dialog", {}, make("p", {}, question), form));
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue ? Number(dialog.returnValue) : undefined);
    };
  });
}

export function save(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content]));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
