/** A control for each of an effect's options, made from its description. */
import type { Param } from "../lib/index.js";

/** With null, the option goes back to its default. */
type Change = (param: Param, text: string | null) => void;

function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
): HTMLElementTagNameMap[Tag] {
  return Object.assign(document.createElement(tag), properties);
}

interface Scale {
  place(value: number): number;
  value(place: number): number;
}

/** Ranges are far wider than is usual, so a slider is even near zero and logarithmic far from it. */
function scaleOf({ min, max, type, unit }: Param, usual: number): Scale {
  const even = max - min <= 4 || unit === "degrees";
  const knee = even ? max - min : Math.abs(usual) / 2 || 1;
  return {
    place: (value) => Math.asinh(value / knee),
    value: (place) => {
      const value = Number((knee * Math.sinh(place)).toPrecision(3));
      return Math.min(Math.max(type === "integer" ? Math.round(value) : value, min), max);
    },
  };
}

function numberInputs(param: Param, usual: string, text: string | undefined, change: Change): HTMLElement[] {
  const field = make("input", { type: "text", placeholder: usual, value: text ?? "", autocomplete: "off" });
  field.addEventListener("change", () => change(param, field.value.trim() || null));
  if (param.count > 1) return [field];
  const scale = scaleOf(param, Number(usual));
  const [min, max] = [param.min, param.max].map((end) => String(scale.place(end)));
  const slider = make("input", { type: "range", min, max, step: "any", ariaLabel: param.attribute });
  const follow = (): void => {
    const value = Number(field.value || usual);
    slider.valueAsNumber = Number.isFinite(value) ? scale.place(value) : Number(min);
  };
  follow();
  field.addEventListener("change", follow);
  slider.addEventListener("input", () => {
    slider.ariaValueText = field.value = String(scale.value(slider.valueAsNumber));
    change(param, field.value);
  });
  return [field, slider];
}

function inputs(param: Param, usual: string, text: string | undefined, change: Change): HTMLElement[] {
  const changeTo = (chosen: string): void => change(param, chosen === usual ? null : chosen);
  if (param.type === "boolean") {
    const box = make("input", { type: "checkbox", checked: (text ?? usual) === "true" });
    box.addEventListener("change", () => changeTo(String(box.checked)));
    return [box];
  }
  if (param.type !== "choice") return numberInputs(param, usual, text, change);
  const menu = make("select", {});
  menu.append(
    ...param.choices.map((choice) => new Option(choice, choice, false, choice === (text ?? usual))),
  );
  menu.addEventListener("change", () => changeTo(menu.value));
  return [menu];
}

/** Fills `panel`. A scene's keys are folded away under their sections' names. */
export function showControls(
  panel: HTMLElement,
  params: readonly Param[],
  defaults: Record<string, string>,
  values: ReadonlyMap<Param, string>,
  change: Change,
): void {
  const open = [...panel.querySelectorAll("details[open]")].map((section) => section.id);
  const sections = new Map([["", panel]]);
  panel.replaceChildren();
  for (const param of params) {
    const path = param.name.replaceAll("_", " ").split(".");
    const [name, title] = [path.pop() ?? "", path.at(-1) ?? ""];
    if (!sections.has(title)) {
      const section = panel.appendChild(make("details", { id: title, open: open.includes(title) }));
      section.append(make("summary", { textContent: title }));
      sections.set(title, section);
    }
    const [first, ...others] = inputs(param, defaults[param.key] ?? "", values.get(param), change) as [
      HTMLElement,
    ];
    first.id = `option-${param.attribute}`;
    const label = make("label", {
      htmlFor: first.id,
      textContent: param.unit ? `${name} (${param.unit})` : name,
    });
    const row = make("div", { className: "control" });
    row.append(label, first, ...others, make("small", { textContent: param.help }));
    sections.get(title)?.append(row);
  }
}
