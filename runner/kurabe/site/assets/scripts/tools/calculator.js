// The buy-or-rent page: each field holds our figure for the chosen device until the reader types their own.

import { showBreakEven } from "./calculator-answer.js";
import { HOURS_A_MONTH, ratesWanted, usablePrice } from "./cost.js";
import { askToMend, currencyField, numberField, offer, rateFields, start, state } from "./form.js";
import { figureLink, marks, priceSource, setName, unitName } from "./labels.js";
import { byId, html, link, settings, showNoAnswer } from "./page.js";
import { distinct, geometricMean, over, speedOf } from "./ratios.js";
import { figuresOf, preferredSet, sharedCases } from "./results.js";
import * as w from "./wording.js";

const say = w.section("calculator");
const HOURS_IN_THE_LONGEST_MONTH = 744;
// What the reader typed for one device does not carry over to the next.
const FOLLOWS = { buy: ["price", "watts", "speed"], rent: ["fee", "per", "speed"] };

const purchases = (device) => device?.prices.filter((price) => !price.per) ?? [];
const rentals = (device) => device?.prices.filter((price) => price.per) ?? [];

function deviceFields(results) {
  const example = state.has("buy") || state.has("rent") ? {} : (settings.example ?? {});
  const [buy, asked] = ["buy", "rent"].map((name) => results.devices.get(state.get(name) ?? example[name]));
  const rivals = new Set(
    results.contenders.get(buy?.id)?.cases.flatMap((found) => [...found.contenders].map(({ id }) => id)),
  );
  const all = [...results.devices.values()].sort((a, b) => w.alphabetical(a.name, b.name));
  const rentable = all.find((device) => rivals.has(device.id) && rentals(device).length);
  const rent = state.has("rent") ? asked : (asked ?? rentable ?? buy);
  const options = (devices) => devices.map(({ id, name }) => [id, name]);
  const own = ["", say("own_device")];
  const group = (key, comparable) => [
    say(key),
    options(all.filter(({ id }) => rivals.has(id) === comparable)),
  ];
  offer("buy", [own, ...options(all)], buy?.id ?? "");
  offer("rent", [own, group("comparable", true), group("others", false)], rent?.id ?? "");
  return {
    buy,
    rent,
    currency: currencyField(example.currency ?? (purchases(buy)[0] ?? rentals(rent)[0])?.currency ?? "USD"),
  };
}

/** How many times faster the bought device is, as `kurabe compare` would say, and where that comes from. */
async function measuredSpeed(results, buy, rent) {
  if (buy && buy === rent) return { preset: 1, hint: say("speed_same") };
  const pair = [rent, buy].map((device) => results.contenders.get(device?.id));
  const shared = pair.every(Boolean) ? sharedCases(pair) : [];
  if (!shared.length) return { hint: say("speed_unknown") };
  const set = preferredSet(shared);
  const cases = shared.filter((found) => found.set === set);
  const byCase = await Promise.all(pair.map((contender) => figuresOf(contender, set)));
  const [rented, bought] = byCase.map((figures) => cases.map((found) => figures.get(found.number)));
  const mean = (figures) => geometricMean(figures.map((figure, index) => speedOf(figure, cases[index])));
  const preset = over(mean(bought), mean(rented)).value;
  const href = link(
    `compare/?${new URLSearchParams({ devices: `${rent.id},${buy.id}`, baseline: rent.id, set: set.id })}`,
  );
  const behind = cases.length === 1 && [
    figureLink(bought[0]),
    " / ",
    figureLink(rented[0], unitName(cases[0])),
  ];
  const measured = say("speed_measured", { ratio: w.ratio(preset), count: cases.length, set: setName(set) });
  return {
    preset,
    hint: [html("a", { href }, measured), html("br"), behind, " ", marks([...bought, ...rented])],
  };
}

function priceFields(buy, rent, currency) {
  const rateOf = rateFields(ratesWanted([purchases(buy), rentals(rent)], currency));
  const inPeriod = rentals(rent).filter(({ per }) => per === state.get("per"));
  const [purchase, rental] = [purchases(buy), [...inPeriod, ...rentals(rent)]].map((prices) =>
    usablePrice(prices, currency, rateOf),
  );
  const per = ["hour", "month"].includes(state.get("per")) ? state.get("per") : (rental?.per ?? "hour");
  offer(
    "per",
    ["hour", "month"].map((period) => [period, say(`per.${period}`)]),
    per,
  );
  const hoursIn = (period) => (period === "month" ? HOURS_A_MONTH : 1);
  const source = (name, device, price) =>
    state.get(name) ? w.shared("price.own") : device && priceSource(price, currency);
  const alone =
    !state.has("price") && purchase?.converted && purchase.covers === "device" && say("device_only");
  const price = numberField("price", {
    preset: purchase?.converted,
    unit: currency,
    hint: [source("price", buy, purchase), alone && [html("br"), alone]],
  });
  const fee = numberField("fee", {
    preset: rental?.converted && (rental.converted * hoursIn(per)) / hoursIn(rental.per),
    unit: currency,
    hint: source("fee", rent, rental) ?? "",
  });
  const ours = [!state.has("price") && purchase, !state.has("fee") && rental].filter(Boolean);
  return {
    price,
    fee,
    hourlyRent: fee / hoursIn(per),
    dates: distinct(ours.map(({ date }) => w.date(date))),
  };
}

async function draw(results, isCurrent) {
  const { buy, rent, currency } = deviceFields(results);
  const measured = await measuredSpeed(results, buy, rent);
  if (!isCurrent()) return;
  const { price, fee, hourlyRent, dates } = priceFields(buy, rent, currency);
  const fields = {
    price,
    fee,
    hours: numberField("hours", { preset: HOURS_A_MONTH, limit: HOURS_IN_THE_LONGEST_MONTH }),
    speed: numberField("speed", measured),
    watts: numberField("watts", {
      preset: buy?.power,
      zero: true,
      hint: buy?.power && !state.has("watts") ? say("rated") : "",
    }),
    kwh: numberField("kwh", { zero: true, unit: `${currency}/kWh` }),
  };
  if (askToMend()) return;
  const missing = ["price", "fee", "hours"].filter((name) => fields[name] === null).map((name) => say(name));
  if (missing.length) return showNoAnswer(say("missing", { fields: w.join(missing) }));
  const { hours, speed: speedup, watts, kwh: pricePerKwh } = fields;
  const dated = dates.length && say("our_prices", { dates: w.join(dates) });
  const subject = buy && rent && say("subject", { buy: buy.name, rent: rent.name });
  showBreakEven({ purchase: price, hourlyRent, speedup, hours, watts, pricePerKwh }, currency, {
    subject,
    dated,
  });
}

function onInput(name, value) {
  // An amount means nothing without its device, currency and period, so the address keeps those beside it.
  const typed = !["buy", "rent", "per", "currency"].includes(name);
  for (const key of typed ? ["buy", "rent", "currency", "per"] : ["buy", "rent"])
    state.set(key, byId(`tool-${key}`).value);
  state.set(name, value);
  for (const key of FOLLOWS[name] ?? []) state.delete(key);
}

start(draw, onInput);
