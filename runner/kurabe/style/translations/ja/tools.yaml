shared:
  no_results: このサイトにはまだ結果がありません。結果を追加すると、ここで比較できるようになります。
  load_failed: データを読み込めませんでした。接続を確認して、ページを再読み込みしてください。
  stop: 。
  colon: ：
  space: ""
  unknown: 不明
  place: 順位
  tie: 互角
  relative_speed: 速度比
  basis:
    one: 共通する1ケースでの比較です。
    other: 全デバイスに共通する{count}ケースの幾何平均です。
  against: "{device}を1としています。"
  free: このワークロードは設定が自由なため、差にはデバイスだけでなく設定の違いも含まれます。
  tie_note: 差が2%未満の場合と、計測のばらつきの範囲内の場合は互角とします。
  fp32_note: 引用した結果のfp32は出典の表記のままです。実際にはTF32が使われていた可能性があります。
  several: "{device} × {count}"
  repeats: "{count}回の中央値、{low}〜{high}"
  by_work: "{count}ステップ（時間あたりの処理量で比較）"
  left_out: {other: "注意マークのある{count}回を除外"}
  no_settings: 設定の記載なし
  condition: "{key} {value}"
  unstated: "{keys}は記載なし"
  setting: {options: オプション, commit: コミット}
  more: ほか{count}機種
  notes: 注記
  download: CSVをダウンロード
  picture: 画像として保存
  currency: 通貨
  rate: 為替レート（1 {currency}あたり）
  rate_hint: このサイトにはレートのデータがないため、入力するまで換算しません。
  mend: "{fields}の入力を直すと計算できます。"
  not_a_number: 1,500、0.25、20万のような数値を入力してください。
  not_positive: 0より大きい数値を入力してください。
  too_large: "{limit}以下の数値を入力してください。"
  home_currency: JPY
  about: 約{amount}
  comes_to: 換算すると{amount}です。
  needs_rate: 通貨が異なります。為替レートを入力してください。
  rate_ours: 初期値は{date}の{rate}です（{source}）。
  your_rate: 入力したレート
  converted: "{currency}建ての価格は{rate}（{when}）で換算しています。"
  converted_us: 米国の価格を{rate}（{when}）で換算しており、国内の実売価格とは異なります。
  priced: "{amount}（{source}）"
  price:
    new: 新品、{date}
    used: 中古、{date}
    new-or-used: 新品・中古、{date}
    launch: "{date}の発売時価格"
    unstated: "{date}時点の価格"
    rental: "{date}"
    system: "{date}時点、マシン一式"
    own: 入力した価格
    old: 古い価格
    beside: （約{amount}）
    converted: "{amount}を換算、{source}"
    converted_us: 米国価格{amount}を換算、{source}
    needs_rate: 掲載価格は{amount}（{source}）です。使うには為替レートを入力してください。
    none: 価格のデータがありません。
    sources: 価格の出典
    catalogue: カタログの発売時価格
    caveat: {second-hand: （孫引き）, model-transcribed: （AIによる転記）}
  find: 4090、H100、M4 Maxなどで検索
  found:
    some: Enterキーで先頭の候補を選べます。
    many: 候補はほかにもあります。続けて入力してください。
    taken: すでに選択しています。
    none: 見つかりません。型番の数字だけで試してください。
  task_field: 用途
  task: {training: 学習, generation: テキスト生成, diffusion: 画像生成}
  task_in: {training: 学習, generation: テキスト生成, diffusion: 画像生成}
  direct: {other: "実測では{ratio}（{set}、{count}ケース）"}
  index: 速度指数
  index_column: 速度指数（推定）
  index_note: "{task}の速度指数は、複数のベンチマークから求めた推定値です（{device}が100）。別のベンチマークで計測しても、10回に9回は90%区間に収まる見込みです。"
  index_method: 速度指数の求め方
  full_ranking: ランキングをすべて見る
  fastest: 速いGPU
  estimate: 推定
  interval: 90%区間 {low}〜{high}
  range: "{low}〜{high}"
  range_key: 横線は90%区間
  evidence: {measured: 実測あり, inferred: 間接推定}
  evidence_note:
    measured: この用途の計測結果をもとに推定しています。バーは実線の枠に薄い塗りです。
    inferred: この用途で指数に使える実測がなく、ほかの用途の結果と仕様から推定しています。バーは破線の枠だけです。
  inferred: {other: "{devices}はこの用途で指数に使える実測がなく、間接推定です。"}
  either_way: 差は誤差の範囲内で、順位は入れ替わることがあります。
  same_chip: メモリ容量だけが違うため、速度指数では同じ速さとして扱います。
compare:
  title: 比較
  lead: GPUを選ぶと、何倍速いかがわかります。同じベンチマークの結果があれば実測値で、なければ推定値で比べます。
  keywords: 比べる 速度比 倍率 基準 どちらが速い GPU CSV
  without_script: デバイスや条件を選ぶにはJavaScriptが必要です。すべての結果は各デバイスのページにあります。
  devices: デバイス
  add: デバイスを追加
  add_named: "{device}を追加"
  add_full: 一度に比較できるのは{count}件までです。
  remove: "{device}を外す"
  baseline: 基準
  baseline_mark: 基準
  cases: 比べ方
  set: 使うベンチマーク
  all: すべて
  empty: 比較するデバイスを2つ以上追加してください。
  alone: 選択中は{device}だけです。もう1つ追加すると速度比が出ます。
  unknown_devices: "{names}の結果はこのサイトにありません。"
  ignored: 「{filters}」に当てはまる共通のケースがないため、この絞り込みは適用していません。
  leads: 最速は{device}で、{rival}の{ratios}の速さです。
  tie_top: "{devices}が並んで最速です。それぞれ{rival}の{ratios}の速さです。"
  tie_all: "{devices}の速さは互角です。"
  nothing: これらのデバイスには共通のケースがないため、速度比は出せません。
  differs: 条件の違い
  nothing_hint: どれかを外すと、残りのデバイスで比較できます。
  chart: "{device}に対する速度比"
  case_total: {one: 1ケース, other: "{count}ケースの幾何平均"}
  any: 自由
  case_count: ケース数
  by_workload: ワークロード別
  by_case: ケースごとの結果
  by_case_hint: 数値は計測記録へのリンクです。括弧内は基準に対する速度比で、各行の最速（互角を含む）は太字です。
  unshared: {other: "一部のデバイスにしか結果がない{count}ケース（集計には含めません）"}
  not_measured: 未計測
  mean: 幾何平均
  measured: 実測値です。
  in_set: "{set}の結果では、{sentence}"
  at_odds: 実測値はこの区間から外れています。実測値は1つのベンチマークの結果で、{task}全般に当てはまるとは限りません。推定値にはほかのベンチマークも反映しています。
  by_task: 用途別の推定
  by_task_hint: "{device}に対する速度比と、その90%区間です。"
  stands: "{device}は、この{count}機種のなかで{place}位です。"
  estimate: "{task}では、{device}は{rival}の約{ratio}の速さです（{interval}）。"
  beside: "{task}では≈{ratio}（{interval}）"
  estimated: "{task}では、{device}は{rival}の約{ratio}の速さです。"
  estimated_equal: "{task}では、{device}と{rival}は同じ速さです。"
  estimated_chart: "{device}に対する速度比（推定）"
  unranked: "{devices}には、{task}の速度指数がありません。"
  why:
    task: "{task}については、全機種に共通する計測結果がありません。直接比較できる結果は下に挙げています。"
    doubt: "{task}の直接比較（下記）は、注意マークつきの計測に基づいています。"
    no_results: "{devices}そのものの計測結果がないため、直接の比較はできません。"
    harness: 選んだGPUすべてを計測したベンチマークがないため、実測値どうしでは比べられません。
    keys: 計測の条件（{keys}）が違うため、実測値どうしでは比べられません。
  some_pairs: 直接比べられる組み合わせは下に示します。
  pairs: 実測値で比べられる組み合わせ
  pair: "{rival}に対する{device}"
choose:
  title: GPU選び
  lead: 用途、予算、必要なメモリを入れると、条件に合うGPUをおすすめ順に並べます。
  keywords: 選ぶ おすすめ ランキング 予算 価格 メモリ VRAM コスパ ワットパフォーマンス
  without_script: 予算や価格を入力するにはJavaScriptが必要です。
  needs: 条件
  task_name: "{workload}の{phase}"
  budget: 予算
  any: 指定なし
  memory: 必要なメモリ
  ranking: ランキング
  by: 並べ方
  order: {speed: 速度, value: 価格あたりの速度, watt: 電力あたりの速度}
  count: GPUの搭載数
  count_one: 1基
  count_up_to: "{count}基まで"
  case: 順位に使う結果
  case_hint: 同じ条件で計測した結果だけで順位をつけます。
  memory_column: メモリ
  price_column: 価格
  price_unknown: 価格不明
  memory_unknown: メモリ容量不明
  rest: 残りの{count}件はCSVに含まれます。
  gigabytes: "{size} GB"
  watts: 定格{power} W
  best:
    speed: 条件に合うなかで最速は{device}です。
    value: 価格あたりの速度が最も高いのは{device}です。
    watt: 電力あたりの速度が最も高いのは{device}です。
  best_tie:
    speed: 条件に合うなかでは、{devices}が並んで最速です。
    value: 価格あたりの速度は、{devices}が並んでトップです。
    watt: 電力あたりの速度は、{devices}が並んでトップです。
  only: 条件に合うと確認できたのは{device}だけです。
  only_measured: この条件で計測したのは{device}だけです。ほかのGPUでも動く可能性があります。
  peak: 半精度・バッチ{batch}でのメモリ使用量は実測で最大{peak} GiBのため、{size} GB以上のGPUが必要です。
  roomy: "{size} GB以上のGPUを比べる"
  margin: "{measure}は、2位の{device}の{ratio}です。"
  cheapest: このうち最も安いのは{device}で、{price}です。
  caution: ただし、{device}の結果には注意点があります（{flags}）。
  none: この結果のなかに、条件に合うと確認できたデバイスはありません。
  undecided_count: {other: "ほかに、情報不足で判定できない機種が{count}件あります（下記）。"}
  chart:
    speed: 計測した速度
    time: 計測した時間
    value: 価格あたりの速度（最下位を1とする）
    watt: 電力あたりの速度（最下位を1とする）
  power_measured: 電力あたりの速度には、計測中の実測電力を使っています。
  power_rated: 電力を実測していない結果があるため、電力あたりの速度には各デバイスの定格電力を使っています。
  undecided: 情報不足で判定できない機種
  ruled_out: 条件に合わない機種
  absent: このベンチマークに結果がない機種
  absent_text: "{devices}は同じ条件の結果がないため、何位に入るかはわかりません。"
  your_prices: 価格を入力する
  by_index: 速度指数（推定）
  by_case: 個別のベンチマーク（実測）
  all_workloads: 出典が1つだけのワークロードも表示
  models: {other: "{count}機種の結果"}
  count_hint: メモリは合算しません。
  hide_inferred: 間接推定を除く
  prices: 使う価格
  list: "{list}（{count}機種）"
  old_list: "{list}、古い価格"
  launch_list: 発売時価格
  newest: 各GPUの最新価格（種類・時期が混在）
  find: 価格がわかっているGPU
  find_hint: 入力した価格は、このページのURLにだけ保存されます。
  enter: 価格を入力
  enter_for: "{device}の価格を入力"
  place: この価格なら{count}件中{place}位です。
  at_least: メモリ{size} GB以上
  costs: 価格は{price}です。
  estimated_margin: "{measure}は、2位の{device}の約{ratio}です（{interval}）。"
  measure: {speed: 速度, value: 価格あたりの速度, watt: 電力あたりの速度}
  nearest: 条件を満たすと確認できたGPUはありません。最も近いのは{device}です。
  none_measured: 計測済みのGPUのなかには、条件に合うと言えるものがありません。
  nearest_title: 条件に近い機種
  rent: {hour: "借りるなら1時間{price}です。", month: "借りるなら1か月{price}です。"}
  one_list: 掲載価格は「{list}」にそろえています。
  mixed: 種類や時期の違う価格（古いものは{year}）が混ざっており、対等な比較ではありません。現在の価格は「価格を入力する」で指定できます。
  old: "{devices}の価格は古く、今はもっと高い可能性があります。"
  outsider: "この価格リストにはありませんが、{device}を{price}で買えるなら、そちらが上位になります。"
  outsiders: ほかの価格リストも含めると上位に入る機種
  wider: {other: "この条件の結果があるのは{count}機種です。もっと多くの機種から選ぶ："}
  estimated_chart:
    speed: 速度の推定値
    value: 価格あたりの速度（推定、1位を1とする）
    watt: 電力あたりの速度（推定、1位を1とする）
  best_buys: 価格帯ごとの最速GPU
  best_buys_note: 各価格帯で最速のGPUを、安い順に並べています。予算に収まるなかで、いちばん下の行が最速です。
  reason:
    price: 価格のデータがありません。価格を入力してください。
    rate: 掲載価格は{currency}建てです。為替レートか価格を入力してください。
    unlisted: 種類や時期の違う価格しかありません。{price}です。
    memory: メモリ容量がわかりません。
    power: 消費電力がわかりません。
    budget: "{price}で、予算を{excess}超えます。"
    small: メモリは{size} GBで、{short} GB足りません。
calculator:
  title: 買うか借りるか
  lead: 価格、使う時間、電気料金を入れると、レンタルと比べて何か月で元が取れるかを計算します。
  keywords: 計算 損益分岐 元が取れる 回収 購入 クラウド レンタル 費用 電気代
  without_script: 数値を入力するにはJavaScriptが必要です。下の式を使えば手元でも計算できます。
  buy: 買う
  rent: 借りる
  use: 使い方
  buy_device: 買うデバイス
  rent_device: 借りるデバイス
  own_device: その他（数値を自分で入力）
  others: そのほか
  price: 購入価格
  device_only: デバイス単体の価格です。本体も必要ならその分を足してください。
  watts: 稼働中の消費電力
  rated: デバイス単体の定格電力です。マシン全体ではこれより増えます。
  fee: レンタル料金
  period: 料金の単位
  per: {hour: 1時間あたり, month: 1か月あたり}
  speed: 速度比（借りる側を1とする）
  speed_same: 同じデバイスです。
  speed_unknown: この組み合わせには比較できる結果がありません。見込みの値を入力してください。
  hours: 1か月の稼働時間
  hours_unit: 時間
  hours_hint: 24時間稼働なら730、平日8時間なら約174です。
  kwh: 電気料金の単価
  missing: "{fields}を入力すると計算できます。"
  pays: "{months}以上使うなら購入、それより短ければレンタルが得です。"
  never: 電気代がレンタル料金を上回るため、買っても元は取れません。
  at_speed: 速度比は{ratio}としています。
  months: "{count}か月"
  never_short: 回収できない
  equal_work: 同じ処理量で比べる
  equal_work_hint: 借りる側は、同じ処理に月{hours}時間かかります。
  hour_for_hour: 同じ時間で比べる
  hour_for_hour_hint: どちらも月{hours}時間動かします。
  no_speed: 速度比がわからないため、同じ時間だけ動かすものとして比べています。
  no_rate: 電気料金の単価が未入力のため、電気代は含めていません。
  no_power: 消費電力が未入力のため、電気代は含めていません。
  our_prices: 価格は変動が大きいため、購入前には現在の価格で計算し直してください。
  chart: 累計の支出
  chart_alt: 月ごとの累計の支出。数値は下の表にあります。
  month_axis: 経過月数
  line: {buy: 買う, equal: 借りる（同じ処理量）, hourly: 借りる（同じ時間）}
  after: 経過
  method: 計算方法
  formula:
    hour_for_hour: 同じ時間で比べる場合、回収までの月数 ＝ 購入価格 ÷（月の稼働時間 × 1時間の料金 − 月の電気代）です。
    equal_work: 同じ処理量で比べる場合は、借りる時間に速度比を掛けてから計算します。
    month: 月の電気代 ＝ 稼働時間 × kW × 単価です。月額料金は730時間分とみなし、時間で按分します。
    left_out: 売却額、待機電力、空調、修理費、クラウドのストレージや転送の料金は含みません。
  example: 掲載価格での計算例
  example_answer: 24時間稼働で電気代を除くと、同じ処理量なら約{equal}か月、同じ時間なら約{hourly}か月で元が取れます。
  priced: 最近の価格がある機種
  a_device: デバイス
  speed_unit: 倍
  speed_estimated: "{task}では約{ratio}です（{interval}）。"
  speed_unsound: 比較できる結果は、注意マークの付いたものだけです。見込みの値を入力してください。
  subject:
    hour: "{buy}を{price}で買う場合と、{rent}を1時間{fee}で借りる場合の比較です。"
    month: "{buy}を{price}で買う場合と、{rent}を1か月{fee}で借りる場合の比較です。"
  at_hours: 買う側の稼働は月{hours}時間です。
  same_work: 借りる側は、同じ処理を{hours}時間で終えます。
  same_hours: 借りる側も月{hours}時間使うなら、{months}で元が取れます。
  at_power: 消費電力は{watts} W、電気料金は1 kWhあたり{price}です。
  at_estimate: "{task}の速さは、買う側が借りる側の約{ratio}と推定しています（{interval}）。"
  span: この誤差を見込むと、回収までは{soonest}〜{latest}です。
  span_open: この誤差を見込むと、早くて{soonest}、悪ければ元は取れません。
  about_months: 約{count}か月
  old_prices: 古い価格（{dates}）で計算しています。現在の相場とは大きく違うことがあります。
