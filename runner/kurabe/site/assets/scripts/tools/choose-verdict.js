// The answer to a reader's needs in a few sentences, and what they rest on.

import { models, taskId, taskName, widerCase } from "./choose-cases.js";
import { listName } from "./choose-prices.js";
import { memoryOf } from "./choose-ranking.js";
import { rentals } from "./cost.js";
import * as estimates from "./estimates.js";
import { state } from "./form.js";
import * as label from "./labels.js";
import { html } from "./page.js";
import { distinct, exactly, over } from "./ratios.js";
import * as w from "./wording.js";

const say = w.section("choose");
const MOST_NAMED = 12;

export function names(items) {
  const more = items.length > MOST_NAMED ? [w.shared("more", { count: items.length - MOST_NAMED })] : [];
  return w.join([...items.slice(0, MOST_NAMED).map(({ name }) => name), ...more]);
}

/** Why an entry is not ranked, and what it would take. */
export function reasonText(entry, { currency, budget, memory }) {
  const { reason, unknown, price, otherPrice } = entry;
  if (reason === "status") return w.valueName("status", entry.figure.status);
  const known = price?.total ? price : otherPrice;
  const values = {
    currency: price?.currency,
    size: w.figure(memoryOf(entry) ?? 0),
    short: w.figure(memory - memoryOf(entry)),
    price: known && label.priceText(known, currency),
    excess: reason === "budget" && label.amountText(price.total - budget, price, currency),
  };
  return w.sentences(...(reason ? [reason] : unknown).map((key) => say(`reason.${key}`, values)));
}

function nearestMiss({ nearest }, question) {
  if (!nearest.length) return [say("none")];
  const { money, currency, found } = question;
  const line = (entry) => {
    const rental = money.price(rentals(entry.contender.device).filter(({ old }) => !old));
    const fee =
      entry.reason !== "small" && rental?.converted && label.priceText(rental, currency, rental.converted);
    const rent = fee && say(`rent.${rental.per}`, { price: fee });
    return entry.contender.name + w.shared("colon") + w.sentences(reasonText(entry, question), rent);
  };
  const headline = found ? say("none_measured") : say("nearest", { device: nearest[0].contender.name });
  return [headline, ...nearest.map(line)];
}

function margin([first, second], by) {
  const named = { device: second.contender.name, measure: say(`measure.${by}`) };
  if (!first.estimate)
    return say("margin", { ...named, ratio: w.ratio(first.score.value / second.score.value) });
  const ratio = over(estimates.estimate(second.estimate, first.estimate), exactly(first.cost / second.cost));
  const words = { ...named, ratio: estimates.ratioText(ratio), interval: estimates.intervalText(ratio) };
  if (ratio.low === ratio.high) return say("margin", words);
  return w.sentences(say("estimated_margin", words), estimates.doubts(ratio));
}

/** Of those that tie for speed, the one that costs least, if all their prices are known. */
function cheapestOf(top, by) {
  const [first, second] = [...top].sort((a, b) => a.price?.total - b.price?.total);
  const priced = by === "speed" && second && top.every(({ price }) => price?.total);
  return priced && first.price.total < second.price.total ? first : null;
}

function winner({ standings }, top, { by, currency, index, found, list, budget }) {
  const [{ contender, figure, price }] = top;
  const device = contender.name;
  const devices = names(top.map((each) => each.contender));
  const best = top.length > 1 ? say(`best_tie.${by}`, { devices }) : say(`best.${by}`, { device });
  const only = found && models(found) === 1 ? "only_measured" : "only";
  const headline = standings.length === 1 ? say(only, { device }) : best;
  const cheapest = cheapestOf(top, by);
  // What a list's prices are is said once, further down.
  const briefly = price?.total && price.list === list && (budget || by === "value");
  const cost = briefly
    ? label.amountText(price.total, price, currency)
    : price?.total && label.priceText(price, currency);
  const flags = figure && w.join(label.flagsOf([figure]).map((flag) => w.valueName("flag", flag)));
  return [
    index ? [estimates.estimateMark(), " ", headline] : headline,
    w.sentences(
      top.length === 1 && cost && say("costs", { price: cost }),
      top.length === 1 && standings.length > 1 && margin(standings, by),
      cheapest &&
        say("cheapest", {
          device: cheapest.contender.name,
          price: label.priceText(cheapest.price, currency),
        }),
      estimates.inferredNote(top.map((each) => each.estimate)),
      flags && say("caution", { device, flags }),
      figure?.entries && w.shared("free"),
    ),
  ];
}

/** Which prices the answer rests on. Unlike or old ones are never passed over in silence. */
function aboutPrices({ standings, ruledOut, nearest, outsiders }, top, { budget, by, money, currency }) {
  if (!budget && by !== "value" && !cheapestOf(top, by)) return [];
  const judged = [...standings, ...ruledOut.filter(({ reason }) => reason === "budget"), ...nearest];
  const ours = judged.map(({ price }) => price).filter((price) => price?.total && !price.own);
  const lists = distinct(ours.map(({ list }) => list));
  const year = ours.length && w.date(ours.map(({ date }) => date.slice(0, 4)).sort()[0]);
  const old = top.filter(({ price }) => price?.old).map(({ contender }) => contender);
  const [outsider] = outsiders.filter(({ contender }) => !nearest.some((e) => e.contender === contender));
  const words = outsider && {
    device: outsider.contender.name,
    price: label.priceText(outsider.otherPrice, currency),
  };
  return [
    label.warning(
      w.sentences(
        lists.length > 1 && say("mixed", { year }),
        old.length && say("old", { devices: names(old) }),
      ),
    ),
    outsider && [say("outsider", words), label.oldMark(outsider.otherPrice)],
    w.sentences(lists.length === 1 && say("one_list", { list: listName(ours[0]) }), money.note(ours)),
  ];
}

/** A link to the same needs under another task. */
function rankingLink(changes, text) {
  const kept = [...state].filter(([key]) => !["workload", "case", "count"].includes(key));
  return html("a", { href: `?${new URLSearchParams({ ...Object.fromEntries(kept), ...changes })}` }, text);
}

const indexOf = (results, found) =>
  [...results.indexes.values()].find(({ phase }) => phase === (found.phase ?? "train"));

/** The least memory that the task was measured in, which tells of the cards that never ran it too. */
function memoryNeeded(results, { found, memory }) {
  const peak = results.peaks[taskId(found)];
  if (!peak) return null;
  // Where the reader asks for that much already, the link to the wider ranking does the same.
  const [index, size] = [!(memory >= peak.card) && indexOf(results, found), w.figure(peak.card)];
  const link = index && rankingLink({ task: index.task, memory: peak.card }, say("roomy", { size }));
  const needs = say("peak", { batch: peak.batch, peak: w.number(peak.gib, 1), size });
  return { link, line: [needs, link && [w.shared("space"), link]] };
}

/** From one case, the ways to rankings that know more cards. */
function widerRankings(results, found) {
  const index = indexOf(results, found);
  const wider = widerCase(found);
  const links = [
    index?.entries.size > models(found) && [index.task, estimates.indexName(index), index.entries.size],
    wider && [taskId(wider), taskName(wider), models(wider)],
  ]
    .filter(Boolean)
    .map(([task, list, count], at) => [
      at && w.say("terms.list.comma"),
      rankingLink({ task }, say("list", { list, count })),
    ]);
  return links.length && [say("wider", { count: models(found) }), links];
}

export function verdict(results, question, sorted) {
  const { standings, undecided, nearest } = sorted;
  const unnamed = undecided.filter((entry) => !nearest.includes(entry));
  const top = standings.filter(({ place }) => place === 1);
  const [headline, ...rest] = standings.length ? winner(sorted, top, question) : nearestMiss(sorted, question);
  const wider = question.found && widerRankings(results, question.found);
  const needed = question.found && memoryNeeded(results, question);
  // Where nothing fits, the cards that could hold the job, or else just more cards, are the best to offer.
  const offered = !standings.length && (needed?.link ? needed.line : wider);
  return [
    headline,
    offered && html("b", {}, offered),
    ...rest,
    needed?.line !== offered && needed?.line,
    ...aboutPrices(sorted, top, question),
    question.found && unnamed.length && say("undecided_count", { count: unnamed.length }),
    wider !== offered && wider,
  ];
}
