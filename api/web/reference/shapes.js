// JSON Schema, as words, as a tree to unfold, and as an example to start from.

import { fill, h } from "../common/dom.js";

const EXAMPLES = {
  player: "Ann",
  amount: 1000,
  date: "2026-03-14",
  game: "seven-stud",
  cards: "As",
};

/** A description, with its `code` set as code. */
export const prose = (text = "") =>
  text.split("`").map((part, index) => (index % 2 ? h("code", part) : part));

export class Shapes {
  constructor(schemas) {
    this.schemas = schemas;
  }

  /** Follows a reference, and drops "or null". */
  plain(schema) {
    if (schema.$ref) return this.plain(this.schemas[schema.$ref.split("/").pop()]);
    const choices = this.choices(schema);
    return choices.length === 1 ? this.plain(choices[0]) : schema;
  }

  choices(schema) {
    return (schema.oneOf ?? schema.anyOf ?? []).filter((each) => each.type !== "null");
  }

  /** The members of a union that is told apart by a field, each with that field's value. */
  kinds(schema) {
    return Object.entries(schema.discriminator?.mapping ?? {}).map(([name, $ref]) => [
      name,
      { $ref },
    ]);
  }

  words(given, depth = 0) {
    const schema = this.plain(given);
    const inner = (each) => (depth < 3 ? this.words(each, depth + 1) : "values");
    if ("const" in schema) return JSON.stringify(schema.const);
    if (schema.enum) return schema.enum.map((each) => JSON.stringify(each)).join(" | ");
    if (schema.discriminator) return "event";
    if (this.choices(schema).length)
      return [...new Set(this.choices(schema).map(inner))].join(" | ");
    if (schema.type === "array") return schema.items ? `list of ${inner(schema.items)}` : "list";
    const each = this.values(schema);
    if (each) return `map of ${inner(each)}`;
    const most = schema.maxLength ? `, up to ${schema.maxLength.toLocaleString()}` : "";
    return `${schema.format ?? schema.type ?? "any"}${most}`;
  }

  values(schema) {
    const each = schema.additionalProperties ?? Object.values(schema.patternProperties ?? {})[0];
    return typeof each === "object" ? each : null;
  }

  /** What there is to unfold inside lists and maps, if anything. */
  inside(given) {
    const schema = this.plain(given);
    const each = schema.items ?? this.values(schema);
    if (schema.properties || schema.discriminator) return schema;
    return each ? this.inside(each) : null;
  }

  /** `onChoice` hears which member of a union is showing. */
  tree(given, onChoice = () => {}) {
    const schema = this.inside(given);
    if (!schema) return h("p.kind", this.words(given));
    if (schema.discriminator) return this.union(schema, onChoice);
    onChoice(schema);
    const fields = Object.entries(schema.properties);
    return h(
      "ul.shape",
      fields.map(([name, each]) => this.field(name, each, schema.required?.includes(name))),
    );
  }

  union(schema, onChoice) {
    const kinds = new Map(this.kinds(schema));
    const shown = h(".stack");
    const show = (name) => {
      const kind = this.plain(kinds.get(name));
      fill(shown, h("p", prose(kind.description)), this.tree(kind, onChoice));
    };
    const value = kinds.has("buy_in") ? "buy_in" : [...kinds.keys()][0];
    const onchange = (event) => show(event.target.value);
    const options = [...kinds.keys()].map((name) => h("option", name));
    show(value);
    return h(
      ".stack",
      h("select", { "aria-label": "Kind of event", value, onchange }, options),
      shown,
    );
  }

  field(name, schema, required, about = schema.description) {
    const line = [
      h("code", name),
      h("span.kind", this.words(schema)),
      required ? h("span.needed", "required") : null,
      about ? h("span.about", prose(about)) : null,
    ];
    if (!this.inside(schema)) return h("li", line);
    // Drawn when opened, as some shapes hold themselves.
    const ontoggle = () => folded.children.length === 1 && folded.append(this.tree(schema));
    const folded = h("details", { ontoggle }, h("summary", line));
    return h("li", folded);
  }

  example(given, name) {
    const schema = this.plain(given);
    const [choice] = this.choices(schema);
    if ("const" in schema) return schema.const;
    if (schema.enum) return schema.enum[0];
    if (choice) return this.example(choice, name);
    if (schema.type === "array") return [this.example(schema.items ?? {}, name)];
    if (schema.type === "object") {
      const fields = (schema.required ?? []).map((each) => [
        each,
        this.example(schema.properties[each], each),
      ]);
      return Object.fromEntries(fields);
    }
    return EXAMPLES[name] ?? { integer: 1, number: 1, boolean: false }[schema.type] ?? "";
  }
}
