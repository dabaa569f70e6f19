# Between two sentences.
gap: ""
stands: "{name}の{task}速度は、{total}機種中{place}位です。速度指数は推定{index}です（{reference}＝100）。"
stands_reference: "{name}の{task}速度は、{total}機種中{place}位です。速度指数の基準（100）にしている機種です。"
close: 速度が近いのは{names}です。
none_close: 速度の近い機種はありません。
unranked: このデバイスには速度指数がありません。
left_out: "{task}のランキングでは対象外です。"
job: "{workload}の{phase}（バッチ{batch}、{peak} GiB）"
holds: メモリは{memory} GBです。半精度での実測値にドライバー用の{headroom} GiBを足すと、{job}は収まりますが、{too_large}は収まりません。
holds_all: メモリは{memory} GBです。使用量を実測した処理は、最も大きい{job}も含めてすべて収まります。
holds_none: メモリは{memory} GBです。使用量を実測した処理は、どれも収まりません。
larger_sizes: これは最小構成の場合で、最大{memory} GBまで選べます。
buy: 直近の価格は{price}（{kind}）です。
rent: 借りる場合の最安は{price}（{kind}）です。
no_purchase: 購入価格のデータはありません。
no_rental: レンタル料金のデータはありません。
sure:
  measured:
    one: 速度指数の根拠は{task}の実測1セットだけで、ほかの出典での裏付けはありません。
    other: 速度指数の根拠は、{task}の実測{count}セットです。
  inferred:
    one: "指数に使える{task}の実測がないため、仕様と、別の用途の実測1セットから間接的に推定しています。"
    other: "指数に使える{task}の実測がないため、仕様と、別の用途の実測{count}セットから間接的に推定しています。"
  unspecified:
    one: "指数に使える{task}の実測がないため、別の用途の実測1セットから間接的に推定しています。"
    other: "指数に使える{task}の実測がないため、別の用途の実測{count}セットから間接的に推定しています。"
disagree: セット間の差は最大{percent}です。
interval: 別のベンチマークで測っても、90%の確率で{low}〜{high}に収まる見込みです。
twin: "{name}とはメモリ容量だけが違うため、同じ結果を使っています。"
evidence: 根拠
other_tasks: 別の用途のセット
set: セットと出典
set_ratio: "{reference}比"
set_index: このセットでの指数
set_note: セットとは、出典と用途が同じ結果のまとまりです。倍率はそのセット内での比で、基準の機種がないセットは「–」です。「このセットでの指数」は、そのセットの結果だけを速度指数に換算した値です。
discounted: 外れ値のため不使用
cases: {one: 1ケース, other: "{count}ケース"}
run: 記録{number}
against: "{name}に対する倍率"
direct: 直接比較
estimate: 推定（90%区間）
direct_note: 直接比較は、同じ計測ツール・同じ条件の結果どうしの比です。「–」は共通のケースがなく、推定しか出せない組み合わせです。
reference: · 基準
place: ランキングで見る（{total}機種中{place}位）
more_rentals: そのほかのレンタル料金
history: マシンごとの推移
memory:
  title: メモリに収まる処理
  largest: 収まる最大のバッチ
  too_large: 収まらないバッチ
  note: kurabeが半精度で実測したピーク使用量（機種は問いません）を、{memory} GBからドライバー用の{headroom} GiBを引いた容量と比べています。計測したバッチサイズだけを載せています。
