// Types that every page shares. `Api` is generated from the OpenAPI document by scripts/check-js.

/** What may go inside an element. */
type Child = Node | string | number | null | undefined | false | readonly Child[];

/** The element that "button.primary" makes. */
type Made<Spec extends string> = Spec extends `${infer Tag}.${string}`
  ? Made<Tag>
  : Spec extends keyof HTMLElementTagNameMap
    ? HTMLElementTagNameMap[Spec]
    : HTMLElement;

type Handlers = {
  [Name in keyof HTMLElementEventMap as `on${Name}`]?:
    | ((event: HTMLElementEventMap[Name]) => void)
    | null;
};

/** An element's attributes and handlers. */
type Properties = Handlers & {
  style?: Record<string, string | number> | null;
  [attribute: string]: unknown;
};

type Sheet = HTMLDialogElement & { body: HTMLElement; holdsWork?: () => boolean };

/** Something that was thrown. Only a `Problem` has the rest. */
type Failure = Error & {
  status?: number;
  kind?: string;
  rival?: Api.StoredEvent;
  mayReplace?: boolean;
  worthRetrying?: boolean;
  outOfReach?: boolean;
};

/** The values of a query string. Those that are not set are left out. */
type Query = Record<string, string | number | boolean | null | undefined>;

/** A player or a game. */
type Named = { id: string; name: string };

type NightEvent = Api.NightEvent;

/** How a night that is opened on this device begins. */
type Opening = { type: "open"; event_id?: string | null } & Omit<Route.Body<"/nights">, "events">;

/** What may wait in an outbox: a night's opening, its events, and its payments. */
type TappedEvent = Opening | NightEvent | Extract<Api.ClubEvent, { type: "paid" | "unpaid" }>;

/** Events that were recorded on this device, and what has become of them. */
interface Tap {
  key: string;
  events: TappedEvent[];
  seen?: number | null;
  seal?: string | null;
  /** It was made on a view with waiting taps in it, whose numbers the server may give to others. */
  provisional?: boolean;
  /** Its flags, once the referee on this device has taken it. */
  foreseen?: Api.Flag[];
  /** In the first release, the key of the tap that it takes back. */
  undoes?: string;
  tried?: boolean;
  /** Once stored. */
  seq?: number;
  flags?: Api.Flag[];
  /** Once refused. */
  refusal?: string;
  kind?: string;
  /** What another device entered first. */
  rival?: Api.StoredEvent;
  mayReplace?: boolean;
}

/** Finds a route by its path, such as `/nights/${number}`. A path of no route gives `unknown`. */
declare namespace Route {
  type Bare<Path> = Path extends `${infer Before}?${string}` ? Before : Path;

  type Steps<Path> = Path extends `${infer Step}/${infer Rest}` ? [Step, ...Steps<Rest>] : [Path];

  type Open<Parts> = { [At in keyof Parts]: Parts[At] extends `{${string}}` ? string : Parts[At] };

  type At<Path> = {
    [Key in keyof Api.Paths]: ["", "api", "v1", ...Tail<Steps<Bare<Path>>>] extends Open<Steps<Key>>
      ? Api.Paths[Key]
      : never;
  }[keyof Api.Paths];

  type Tail<Parts> = Parts extends [unknown, ...infer Rest] ? Rest : never;

  type Content<Message> = Message extends { content: infer Kinds } ? Kinds[keyof Kinds] : never;

  type Reply<Operation> = Operation extends { responses: infer Codes }
    ? Content<Codes[keyof Codes & (200 | 201)]>
    : never;

  type OrUnknown<Found> = [Found] extends [never] ? unknown : Found;

  type Got<Path> = OrUnknown<Path extends string ? Reply<At<Path>["get"]> : never>;

  type Item<Path> = Got<Path> extends { items: (infer Each)[] } ? Each : unknown;

  type Answer<Path> = OrUnknown<Path extends string ? Reply<At<Path>["post"]> : never>;

  type Sent<Operation> = Operation extends { requestBody?: infer Body } ? Content<Body> : never;

  type Body<Path> = OrUnknown<Path extends string ? Sent<At<Path>["post"]> : never>;
}
