// What to rank by: a task of the speed index, or one measured case.

import { taskOptions } from "./estimates.js";
import { checkField, offer, state } from "./form.js";
import { caseName, commonConditions, dotted, setWithOrigins, varyingKeys } from "./labels.js";
import { byId, settings } from "./page.js";
import { distinct, grouped } from "./ratios.js";
import * as w from "./wording.js";

const say = w.section("choose");
const MOST_CASES = 200;
// A list of no more tasks than this needs no shortening.
const FEW_TASKS = 12;
let tasks;

export const taskId = (found) => [found.workload, found.phase].filter(Boolean).join("/");
const idPart = (found, key) => (key === "device_count" && found[key] === null ? "-" : found[key] || "");
export const caseId = (found, basis = ["method", "steps"]) =>
  [found.set.id, ...[...settings.keys.address, ...basis].map((key) => idPart(found, key))]
    .join(",")
    .replace(/,+$/, "");
export const models = (found) => new Set([...found.contenders].map(({ device }) => device)).size;

export function taskName(found) {
  const workload = w.valueName("workload", found.workload);
  const phase = found.phase ? w.valueName("phase", found.phase) : "";
  return workload.toLowerCase().includes(phase.toLowerCase())
    ? workload
    : say("task_name", { workload, phase });
}

/** Each task's cases, in the order of preference. */
function casesByTask(results) {
  const measured = results.cases.filter((found) => found.contenders.size);
  measured.sort((a, b) => a.order - b.order || models(b) - models(a));
  return grouped(measured, taskId);
}

/** A case that far more models ran, of a like phase and name: for sd-lora, one of frog-lora. */
export function widerCase(found) {
  const words = ({ workload }) => workload.split(/[-_]/).filter((word) => /^[a-z]{3,}/.test(word));
  const akin = (other) => other.phase === found.phase && words(other).some((x) => words(found).includes(x));
  const leading = [...tasks.values()].map(([first]) => first);
  return leading.find((other) => akin(other) && models(other) > 2 * models(found));
}

function caseField(cases) {
  const asked = (basis) => cases.find((each) => caseId(each, basis) === state.get("case"));
  const found = asked() ?? asked([]) ?? cases[0];
  const offered = distinct([found, ...cases.slice(0, MOST_CASES)]).sort((a, b) => a.number - b.number);
  // A closed list shows no group's heading.
  const modes = distinct(offered.map(({ set }) => set.mode));
  const options = [...grouped(offered, ({ set }) => set)].map(([set, own]) => {
    const keys = varyingKeys(own);
    const name = (each) =>
      dotted(
        modes.length > 1 && set.mode,
        caseName(each, keys) || commonConditions([each]),
        say("models", { count: models(each) }),
      );
    return [setWithOrigins(set), own.map((each) => [caseId(each), name(each)])];
  });
  offer("case", options, caseId(found));
  return found;
}

/** Show the choice, and give the `task` with its `index` or the case that was `found`. */
export function taskFields(results) {
  tasks ??= casesByTask(results);
  const asked = state.get("task");
  const linked = [...tasks.keys()].find((id) => tasks.get(id)[0].workload === state.get("workload"));
  // The index is of single cards, and knows no cases.
  const needsCase = state.has("case") || Number(state.get("count")) > 1 || !results.indexes.size;
  const byIndex = results.indexes.has(asked) && !(state.has("case") && tasks.has(asked));
  const fallback = linked ?? [...(needsCase ? tasks : results.indexes).keys()][0];
  const task = byIndex || tasks.has(asked) ? asked : fallback;
  const index = (byIndex || !tasks.has(task)) && results.indexes.get(task);
  const common = ([id, [first]]) => id === task || results.workloads.includes(first.workload);
  const many = tasks.size > FEW_TASKS && ![...tasks].every(common);
  const all = checkField("workloads", many && !index) || !many;
  const named = [...tasks]
    .filter((each) => all || common(each))
    .map(([id, [first]]) => [id, taskName(first)]);
  named.sort((a, b) => w.alphabetical(a[1], b[1]));
  const groups = [
    [say("by_index"), taskOptions(results)],
    [say("by_case"), named],
  ];
  offer("task", results.indexes.size ? groups : named, task);
  byId("field-case").hidden = Boolean(index);
  byId("field-task").classList.toggle("k-field--wide", !index);
  return index ? { task, index } : { task, found: caseField(tasks.get(task)) };
}
