nav:
  home: ホーム
  ranking: ランキング
  blog: ブログ
  compare: 比較
  choose: GPU選び
  calculator: 買うか借りるか
  devices: デバイス
  workloads: ワークロード
  runs: 計測記録
  method: 計測方法
  contribute: 結果を送る
frame:
  language: 日本語
  navigation: サイト内
  scheme: ライトとダークを切り替える
  feed: 新着記事
  feed_updated: 更新された記事
  repository: リポジトリ
  promise: このサイトの倍率・順位・グラフは、すべて計測記録から自動で計算しています。
  stale: ビルドに失敗したため、直前のページを表示しています。次のエラーを修正して保存してください。
missing:
  title: ページが見つかりません
  text: お探しのページは移動したか、削除された可能性があります。検索するか、下のリンクからお探しください。
pager: {label: ページ送り, newer: ← 前のページ, older: 次のページ →}
home:
  title: 学習の速さを、測って比べる。
  lead: GPUとCPUの学習速度を並べて比べるサイトです。どの数値からも、元の計測記録をたどれます。
  compare: デバイスを比べる
  choose: 予算から選ぶ
  contribute: 結果を送る
  tools: ツール
  budget: 予算（{currency}）
  find: 探す
  budgets: 価格帯ごとの最速（{task}）
  other_tasks: 推論に使うなら
  posts: 新着記事
  all_posts: 記事の一覧
  results: そのほかの結果
  all_workloads: ワークロードの一覧
  origins: 結果の区分
  count:
    results: {one: 件の結果, other: 件の結果}
    devices: {one: 機種, other: 機種}
    runs: {one: 件の計測記録, other: 件の計測記録}
  way:
    compare:
      title: 何倍速い？
      text: GPUを2つ以上選ぶと、速度の差が倍率でわかります。
    choose:
      title: 予算内ならどれ？
      text: 予算、用途、必要なメモリから、候補を速い順に並べます。
    calculator:
      title: 買う？ 借りる？
      text: 価格、稼働時間、電気代から、何か月で元が取れるかを計算します。
  invitation:
    title: お使いのGPUが載っていないときは
    text: 計測もプルリクエストの作成も、コマンド1つでできます。
blog:
  title: ブログ
  lead: 学習速度の比較記事です。記事中の数値は、すべて計測記録から計算しています。
  all: すべて
  categories: カテゴリー
  category_lead: "カテゴリー「{name}」の記事です。"
  archive: アーカイブ
  archive_lead: すべての記事を年ごとに並べています。
  none: 公開された記事はまだありません。
  draft: 下書き
  updated: "{date}更新"
  other_language: 英語のみ
  untranslated: このページはまだ日本語に翻訳されていないため、英語で表示しています。
  runs: {one: この記事の元になった計測記録, other: "この記事の元になった計測記録（{count}件）"}
category:
  comparison: 性能比較
  cost: コスト
  multi-gpu: マルチGPU
  troubleshooting: トラブル解決
  community: コミュニティ
  method: 計測方法
  history: 過去の記録
results:
  title: 結果
  none: まだ結果がありません。
  more: "{name}の全結果"
  entries: エントリー（速い順）
  special: 特別な条件
  no_harness: 計測ツールの記載なし
  omitted:
    one: このページに載せきれない結果があと1件あります。
    other: "このページに載せきれない結果があと{count}件あります。"
runs:
  title: 計測記録
  lead: 同じマシン、同じソフトウェア構成での計測を、1件の記録にまとめています。各ページで環境、出典、生データを確認できます。
  download: 全結果のCSV
  cases: ケース数
  credit: 提供者
  partly_retracted: 一部撤回
  unfinished: 未完了
run:
  title: "{subject}の計測記録（{date}）"
  lead: {one: "{workloads}の1ケースです。", other: "{workloads}の計{count}ケースです。"}
  more: "ほか{count}種"
  device: このデバイスについて
  retraction: 撤回
  retracts: この記録が撤回する結果
  every_case: すべてのケース
  all_retracted: この計測記録は撤回されました。経緯がわかるように残していますが、ランキングには使っていません。
  some_retracted:
    one: この記録のうち1件は撤回されました。経緯がわかるように残していますが、ランキングには使っていません。
    other: "この記録のうち{count}件は撤回されました。経緯がわかるように残していますが、ランキングには使っていません。"
  replaced: "訂正後は{value}"
  see_retraction: 撤回の記録を見る
  unfinished: "この計測は途中で止まっています。予定した{planned}ケースのうち{count}ケースに結果がありません。"
  remarks: 備考
  median_of: 出典にある{count}回の計測の中央値
  dash: 「–」は記録がないことを表します。
  findings: 事前診断の結果
  environment: 環境
  no_environment: 出典にマシンの情報がありません。
  settings: 設定
  source: 出典と提供者
  source_title: タイトル
  author: 著者
  published: 公開日
  address: URL
  licence: ライセンス
  file: 取り込んだファイル
  contributor: 投稿者
  measured: 計測日
  recorded: 登録日
  method: 計測方法の版
  program: 記録したツール
  command: コマンド
  no_command: 記載なし
  suite: "{name}は計測記録に含まれていません。次の内容をこのファイル名で保存すると、同じケースを計測できます。"
  command_caution: 投稿者が記録したままのコマンドです。内容を確かめてから実行してください。
  posts: この記録を使っている記事
detail:
  interval: {name: 95%信頼区間, unit: ± %}
  deviation: {name: 標準偏差, unit: ± %}
  reported_value: {name: ログ上の値, unit: 無効}
  input_loss: {name: 入力待ちによる低下, unit: "%"}
  tflops: {name: 実効性能, unit: TFLOP/s}
  peak_share: {name: ピーク比, unit: "%"}
  bandwidth_share: {name: 実測帯域比, unit: "%"}
  peak_memory: {name: メモリ, unit: GiB}
  power: {name: 消費電力, unit: W}
  per_joule: {name: 電力効率, unit: 処理数/J}
  clock: {name: クロック, unit: MHz}
  temperature: {name: 温度, unit: ℃}
devices:
  title: デバイス
  lead: 計測結果、価格、速度指数のいずれかがあるデバイスを、新しい順に並べています。
  dash: 「–」は出典が見つかっていないか、当てはまらない項目です。
device:
  lead: "{name}の学習速度、仕様、価格です。"
  compare: ほかのデバイスと比べる
  specs: 仕様
  no_specs: 出典を確認できた仕様はまだありません。
  vendor: メーカー
  memory: メモリ
  power: 定格電力
  year: 発売
  launch_price: 発売時価格
  peak: "{precision}ピーク TFLOP/s"
  peak_note: ピーク性能はスパース性を使わない値で、学習時と同じfp32での累算を前提にしています。
  source: "出典："
  glance: 主な結果
  bandwidth: メモリ帯域幅
  standing: 同じケースでの比較
  prices: 価格
  no_prices: 価格はまだ登録されていません。
  posts: 関連する記事
  older_runs: {one: これより古い記録1件, other: "これより古い記録{count}件"}
workloads:
  title: ワークロード
  lead: ワークロードとは、ベンチマークで実行するモデルや処理のことです。自分の用途に近いものを選んでください。
  kind: {built_in: kurabeで計測できるもの, own: 投稿者のモデル, described: リーダーボード, other: 引用した結果に含まれるもの}
  results: {one: 結果1件, other: "結果{count}件"}
  devices: {one: 1機種, other: "{count}機種"}
  no_results: 結果はまだありません
  single_source:
    title: 出典が1つだけのワークロード
    text: ほかの出典と突き合わせられないワークロードです。その多くは、ランキングの速度指数に反映しています。
workload:
  described: ルールに沿って同じ処理の時間を計れば、誰でも参加できるリーダーボードです。
  other: 引用した結果に含まれるワークロードで、名前は出典の表記のままです。詳しい条件は各計測記録をご覧ください。
  own: 投稿者が用意したモデルを、kurabeの標準ワークロードと同じ方法で計測したものです。
  own_parameters: パラメータ数
  own_digest: ハッシュ
  own_note: ハッシュはモデルの定義と重みの形状から計算しています。名前が同じでもハッシュが違うモデルは、同じランキングに並べません。
  own_files: 投稿者が公開したままのファイルで、このサイトでは実行していません。内容を確かめてから実行してください。
  own_private: モデルのファイルは公開されていません。
  definition: 計測する内容
  definition_note: これはkurabeでの定義です。計測ツールが違うとモデルの実装も違うことがあるため、ほかのツールの結果と同じランキングには並べません。
  parameters: 学習対象のパラメータ数
  all_parameters: パラメータ数
  size: {image: "{size} × {size} px", diffusion: "{size} × {size} px", language: "{size}トークン", matmul: "{size} × {size}", bandwidth: "{size} MiB"}
  work: {image: 1枚あたりの学習演算量, token: 1トークンあたりの学習演算量}
  memory:
    title: 必要なVRAM
    peak: ピーク使用量
    card: 必要な容量
    note: kurabeが半精度で実測したピーク使用量の最大値です（機種は問いません）。必要な容量には、ドライバー用の{headroom} GiBを含めています。
  rules: ルール
  rankings: ランキング
  separate: 同じ条件の結果ごとにグラフを分けています。別のグラフの数値とは比較できません。
  sweeps: バッチサイズとGPU数による変化
  leaderboard: リーダーボード
  all_results: すべての結果
  add: 自分の結果を載せる
  add_run: 手元のマシンを計測して、その記録を送ってください。
  add_timed: 上のルールに沿って自分のコマンドの時間を計り、その記録を送ってください。マージされるとこの表に加わります。
  your_command: 計測するコマンド
about:
  resnet50: 画像分類で最もよく引用されるベンチマーク（v1.5）です。演算とメモリにバランスよく負荷がかかります。
  resnet152: 層の数が3倍のResNetです。1ステップのカーネル数が多く、小さいバッチではCPU律速になりやすいモデルです。
  vgg16: 層は少ないものの畳み込みが大きく、パラメータは1億3,800万あります。演算性能とGPU間通信の速度で差がつきます。
  inception3: 小さな分岐を多数並べた画像分類ネットワークです。入力は299ピクセルです。
  inception4: Inceptionをさらに深くしたもので、1枚あたりの演算量はv3の約2倍です。
  nasnet: 分離可能畳み込みでできた小さなネットワークです。演算量が少なく、メモリ帯域幅とカーネル起動のオーバーヘッドで差がつきます。
  cifar10: TensorFlowの昔のチュートリアルにあった、畳み込み2層の小さなCNNです。CPUでも動く軽さです。
  gpt2: 1億2,400万パラメータのTransformer言語モデルを、系列長1,024、AdamWで学習します。「順伝播」は与えたトークン列を一度に処理する速度で、テキスト生成の速度ではありません。
  sd-lora: Stable Diffusion 1.5を512ピクセルでLoRA学習します。VAEとテキストエンコーダーも毎ステップ動かします。
  llm-1b-lora: Llama 3.2 1Bと同じ構成の言語モデルを、ランク16、系列長1,024でLoRA学習します。ベースモデルの重みは半精度で、量子化はしません。
  llm-8b-lora: Llama 3.1 8Bと同じ構成の言語モデルを、ランク16、系列長1,024でLoRA学習します。ベースモデルの重みは半精度で、量子化はしません。
  sdxl-lora: SDXLのU-Netを1,024ピクセル、ランク16でLoRA学習します。latentとテキストエンコーダーの出力はキャッシュ済みとし、gradient checkpointingを使います。
  llm-1b: Llama 3.2 1Bと同じ構成のモデルで、512トークンのプロンプトを処理し、続きを128トークン生成します。llama.cppではなく、PyTorchの半精度での速度です。
  llm-8b: Llama 3.1 8Bと同じ構成のモデルで、512トークンのプロンプトを処理し、続きを128トークン生成します。llama.cppではなく、PyTorchの半精度での速度です。
  matmul: 乱数で埋めた大きな行列どうしの積です。そのGPUが持続的に出せる演算性能で、学習速度の上限の目安になります。
  bandwidth: GPUメモリ内のコピーで、メモリ帯域幅（読み書きの合計）を計測します。テキスト生成の速度の上限は、この値で決まります。
method:
  title: 計測方法
  lead: 数値の意味、速度指数の推定方法、比較できる条件と、この計測の限界を説明します。
contribute:
  title: 結果の送り方
  lead: 手元のマシンを計測して、プルリクエストで送ってください。gitがなくても送れます。
