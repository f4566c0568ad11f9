import type { components } from "./schema";

export type Schemas = components["schemas"];
export type AnswerFact = Schemas["AnswerFact"];
export type MemoryFact = Schemas["Fact"];
export type LineageStep = Schemas["LineageStep"];
export type Intent = Schemas["Citing"]["intent"];
export type EntityType = NonNullable<Schemas["Entity"]["type"]>;
