title: spacy-absa
description: Trains, scores and packages five published systems and the bundled model. See docs/training.md.

# To change one: spacy project run wprl . --vars.triplet_corpus 14lap
vars:
  # Where the corpora lie, as OWNER/REPO/COMMIT/PATH: an address or a folder.
  data: https://raw.githubusercontent.com
  seed: 0
  gpu_id: -1

  # The five systems. A corpus is a folder of assets, or your own under corpus/.
  encoder: sentence-transformers/all-MiniLM-L12-v2
  parser: en_core_web_sm
  wprl_config: wprl
  mdgcn_config: mdgcn
  triplet_corpus: 14res
  quad_corpus: restaurant-acos
  aspect_corpus: restaurant14
  sentence_corpus: yelp-sentences
  # The workflow whose result the command `arts` scores.
  system: tgcn

  # The bundled model. With licences set to "open", only openly licensed corpora are used.
  teacher: roberta-base
  student: sentence-transformers/all-MiniLM-L6-v2
  licences: any

  # Arguments that several commands share.
  run: --paths.encoder '${vars.encoder}' --system.seed ${vars.seed} --gpu-id ${vars.gpu_id}
  triplets: --paths.train corpus/${vars.triplet_corpus}/train.spacy --paths.dev corpus/${vars.triplet_corpus}/dev.spacy ${vars.run}
  quads: --paths.train corpus/${vars.quad_corpus}/train.spacy --paths.dev corpus/${vars.quad_corpus}/dev.spacy ${vars.run}
  aspects: --paths.train corpus/${vars.aspect_corpus}/train.spacy --paths.dev corpus/${vars.aspect_corpus}/dev.spacy ${vars.run} --paths.parser '${vars.parser}'
  data_choice: --licences ${vars.licences} --seed ${vars.seed}
  small: --components.absa_quads.model.encoder.name '${vars.student}' --system.seed ${vars.seed} --gpu-id ${vars.gpu_id}
  wheel: --meta-path configs/needs-torch.json --build wheel --force

  # Each source's place under vars.data.
  at:
    dmaste: NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset
    aste: xuuuluuu/SemEval-Triplet-data/d0df6600b259b6114de23cc5047c7e776cd89750/ASTE-Data-V2-EMNLP2020
    acos: NUSTM/ACOS/45d179a3dcc6a3dedd848d81b16f2552454805fe/data
    asqp: Datastory-CN/ASQP-Datasets/73822b596e64ae08b46076adfbd78e26221150db
    memd: NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset
    semeval: howardhsu/ABSA_preprocessing/2e62b4664e8c8dfa67191906cdf83642b6009c84/dataset/SemEval
    mams: siat-nlp/MAMS-for-ABSA/cddcdb0f423b3fdb2c76b70744737abed3a00d17/data/MAMS-ATSA/raw
    styles: lijuncen/Sentiment-and-Style-Transfer/14a48fa3f49a5d0020083830901037a4640deab4/data
    pyabsa: yangheng95/ABSADatasets/676bcd3d88a901853c74acf364c9ad5c431b0e23/datasets
    arts: zhijing-jin/ARTS_TestSet/bb725433ec49a89cfed221e8b0b72a6a1053282a/data/arts_testset
    transcap: NLPWM-WHU/TransCap/c958b29da198186f9793e68966818851768ccbf8/data/laptop/train
    oats: RiTUAL-UH/OATS-ABSA/2089631462f06fc0d0ac07186fa65236e19784ce/data
    is22: jsdabrowski/IS-22/2b685b1442001b665f5275cd29954f13f6a954ec/Study 2 - Searching App Reviews/Dataset/Collected reviews
    threads: Yes-and/text-analytics-semestral-work/0c4c2ea04e31e7954845bd67192788a4d601bf43
    fabsa: kontonag86/fabsa-dataset/dd74ca39ed27e0a137773dc54109de1cffb23a96/data
    mabsa: swaggy66/M-ABSA/cb3121a91b23bde670762f1d7a57d3f5f0c6bbbb/data
    structured: jerbarnes/semeval22_structured_sentiment/aa65f2c9fd65a1b7f31b96878da8912b8ff3f67c/data

# Further arguments for `spacy train`, such as an ablation's. A variable's value cannot start with --.
env:
  overrides: ABSA_OVERRIDES
  sentence_overrides: ABSA_SENTENCE_OVERRIDES

directories: [assets, corpus, training, metrics, packages]

workflows:
  wprl: [convert-triplets, train-wprl, package-wprl]
  one-asqp: [convert-quads, train-one-asqp, package-one-asqp]
  tgcn: [convert-aspects, train-tgcn, package-tgcn]
  mdgcn: [convert-aspects, train-mdgcn, package-mdgcn]
  dtl-han: [convert-aspects, train-sentences, train-dtl-han, package-dtl-han]
  default-model: &distilled [fetch-pool, train-teacher, distil, train-student, package-default-model]
  distilled-model: *distilled
  pooled-model: [fetch-pool, train-on-pool, package-default-model]
  multilingual-model: [fetch-pool, prune-encoder, train-multilingual, measure-multilingual]

commands:
  - name: fetch
    help: Fetch every corpus that is missing
    script:
      - python -m scripts.fetch '*' --data '${vars.data}'

  - name: fetch-pool
    help: Fetch the corpora that the bundled model learns from, or must be kept from
    script:
      - >-
        python -m scripts.fetch --data '${vars.data}' 'dmaste-*' 'memd-*' '*-acos' 'oats-*' 'amazon-*'
        '1?res' 14lap 'restaurant1?' laptop14 en-phone mams yelp-sentences fabsa threads-reviews is22

  - name: convert-triplets
    help: Fetch the corpus of triplets, check it and convert it to DocBins
    script: ["python -m scripts.prepare ${vars.triplet_corpus} --data '${vars.data}'"]
    outputs: ["corpus/${vars.triplet_corpus}/train.spacy", "corpus/${vars.triplet_corpus}/dev.spacy", "corpus/${vars.triplet_corpus}/test.spacy"]
  - name: convert-quads
    help: Fetch the corpus of quads, check it and convert it to DocBins
    script: ["python -m scripts.prepare ${vars.quad_corpus} --data '${vars.data}'"]
    outputs: ["corpus/${vars.quad_corpus}/train.spacy", "corpus/${vars.quad_corpus}/dev.spacy", "corpus/${vars.quad_corpus}/test.spacy"]
  - name: convert-aspects
    help: Fetch the corpus of aspects, check it and convert it to DocBins
    script: ["python -m scripts.prepare ${vars.aspect_corpus} --data '${vars.data}'"]
    outputs: ["corpus/${vars.aspect_corpus}/train.spacy", "corpus/${vars.aspect_corpus}/dev.spacy", "corpus/${vars.aspect_corpus}/test.spacy"]

  - name: train-wprl
    help: Train WPRL
    script:
      - python -m spacy train configs/${vars.wprl_config}.cfg -o training/wprl ${vars.triplets} ${env.overrides}
    deps: ["configs/${vars.wprl_config}.cfg", "corpus/${vars.triplet_corpus}/train.spacy", "corpus/${vars.triplet_corpus}/dev.spacy"]
    outputs: [training/wprl/model-best/absa_triplets/model]
  - name: package-wprl
    help: Score the best checkpoint on test, and build its wheel
    script:
      - python -m scripts.scores training/wprl/model-best ${vars.triplet_corpus} metrics/wprl.json --gpu-id ${vars.gpu_id}
      - python -m spacy package training/wprl/model-best packages --name wprl ${vars.wheel}
    deps: [training/wprl/model-best/absa_triplets/model, "corpus/${vars.triplet_corpus}/test.spacy"]
    outputs: [metrics/wprl.json, packages/en_wprl-0.0.0/dist]

  - name: train-one-asqp
    help: Train One-ASQP
    script:
      - python -m spacy train configs/one-asqp.cfg -o training/one-asqp ${vars.quads} ${env.overrides}
    deps: ["configs/one-asqp.cfg", "corpus/${vars.quad_corpus}/train.spacy", "corpus/${vars.quad_corpus}/dev.spacy"]
    outputs: [training/one-asqp/model-best/absa_quads/model]
  - name: package-one-asqp
    help: Score the best checkpoint on test, and build its wheel
    script:
      - python -m scripts.scores training/one-asqp/model-best ${vars.quad_corpus} metrics/one-asqp.json --gpu-id ${vars.gpu_id}
      - python -m spacy package training/one-asqp/model-best packages --name one_asqp ${vars.wheel}
    deps: [training/one-asqp/model-best/absa_quads/model, "corpus/${vars.quad_corpus}/test.spacy"]
    outputs: [metrics/one-asqp.json, packages/en_one_asqp-0.0.0/dist]

  - name: train-tgcn
    help: Train T-GCN
    script:
      - python -m spacy train configs/tgcn.cfg -o training/tgcn ${vars.aspects} ${env.overrides}
    deps: ["configs/tgcn.cfg", "corpus/${vars.aspect_corpus}/train.spacy", "corpus/${vars.aspect_corpus}/dev.spacy"]
    outputs: [training/tgcn/model-best/absa_polarity/model]
  - name: package-tgcn
    help: Score the best checkpoint on test, and build its wheel
    script:
      - python -m scripts.scores training/tgcn/model-best ${vars.aspect_corpus} metrics/tgcn.json --gpu-id ${vars.gpu_id}
      - python -m spacy package training/tgcn/model-best packages --name tgcn ${vars.wheel}
    deps: [training/tgcn/model-best/absa_polarity/model, "corpus/${vars.aspect_corpus}/test.spacy"]
    outputs: [metrics/tgcn.json, packages/en_tgcn-0.0.0/dist]

  - name: train-mdgcn
    help: Train MDGCN
    script:
      - python -m spacy train configs/${vars.mdgcn_config}.cfg -o training/mdgcn ${vars.aspects} ${env.overrides}
    deps: ["configs/${vars.mdgcn_config}.cfg", "corpus/${vars.aspect_corpus}/train.spacy", "corpus/${vars.aspect_corpus}/dev.spacy"]
    outputs: [training/mdgcn/model-best/absa_polarity/model]
  - name: package-mdgcn
    help: Score the best checkpoint on test, and build its wheel
    script:
      - python -m scripts.scores training/mdgcn/model-best ${vars.aspect_corpus} metrics/mdgcn.json --gpu-id ${vars.gpu_id}
      - python -m spacy package training/mdgcn/model-best packages --name mdgcn ${vars.wheel}
    deps: [training/mdgcn/model-best/absa_polarity/model, "corpus/${vars.aspect_corpus}/test.spacy"]
    outputs: [metrics/mdgcn.json, packages/en_mdgcn-0.0.0/dist]

  # The encoder is frozen, because the layers will go on top of a fresh copy of it. The stage's own
  # settings stand after ABSA_OVERRIDES, so only what both stages must share reaches it.
  - name: train-sentences
    help: Train DTL-HAN's layers on the sentiment of whole sentences
    script:
      - python -m scripts.prepare ${vars.sentence_corpus} --data '${vars.data}'
      - >-
        python -m spacy train configs/dtl-han.cfg -o training/sentences ${vars.aspects} ${env.overrides}
        --paths.train corpus/${vars.sentence_corpus}/train.spacy
        --paths.dev corpus/${vars.sentence_corpus}/dev.spacy --paths.transfer null
        --components.absa_polarity.model.sentence_level true
        --components.absa_polarity.model.encoder.frozen_layers 99
        --components.absa_polarity.model.learn_rate_scale 5
        --corpora.train.limit 0 --training.batcher.size 16
        --training.max_steps 300 --training.eval_frequency 150
        --training.optimizer.learn_rate.initial_rate 0.00015
        --training.optimizer.learn_rate.warmup_steps 60 ${env.sentence_overrides}
    deps: [configs/dtl-han.cfg]
    outputs:
      - training/sentences/model-best/absa_polarity/model
      - corpus/${vars.sentence_corpus}/train.spacy
  - name: train-dtl-han
    help: Train BERT-DTL-HAN from those layers
    script:
      - python -m spacy train configs/dtl-han.cfg -o training/dtl-han ${vars.aspects} --paths.transfer training/sentences/model-best ${env.overrides}
    deps: ["configs/dtl-han.cfg", "corpus/${vars.aspect_corpus}/train.spacy", "corpus/${vars.aspect_corpus}/dev.spacy", training/sentences/model-best/absa_polarity/model]
    outputs: [training/dtl-han/model-best/absa_polarity/model]
  - name: package-dtl-han
    help: Score the best checkpoint on test, and build its wheel
    script:
      - python -m scripts.scores training/dtl-han/model-best ${vars.aspect_corpus} metrics/dtl-han.json --gpu-id ${vars.gpu_id}
      - python -m spacy package training/dtl-han/model-best packages --name dtl_han ${vars.wheel}
    deps: [training/dtl-han/model-best/absa_polarity/model, "corpus/${vars.aspect_corpus}/test.spacy"]
    outputs: [metrics/dtl-han.json, packages/en_dtl_han-0.0.0/dist]

  - name: train-on-pool
    help: Train the small model without a teacher, on the pooled corpora and then on real feedback
    script:
      - python -m scripts.default_model.pool corpus/pool --no-reviews ${vars.data_choice}
      - >-
        python -m spacy train configs/default-model.cfg -o training/pool
        --paths.train corpus/pool/train/gold.spacy --paths.dev corpus/pool/dev.spacy
        --components.absa_quads.loss.complaint_weight 1.5
        --training.max_steps 2400 --training.eval_frequency 1200 ${vars.small} ${env.overrides}
      - python -m scripts.default_model.mix corpus/feedback ${vars.data_choice}
      - >-
        python -m spacy train configs/default-model.cfg -o training/feedback
        --paths.train corpus/feedback/train.spacy --paths.dev corpus/feedback/dev.spacy
        --code scripts/default_model/start.py
        --initialize.after_init '{"@callbacks": "start_from", "pipeline": "training/pool/model-best"}'
        --training.optimizer.learn_rate.initial_rate 0.0002 --training.max_steps 4000
        --corpora.dev.limit 900 ${vars.small} ${env.overrides}
      - >-
        python -m scripts.default_model.average training/feedback/model-best
        training/pool/model-best training/student/model-best
    deps:
      - configs/default-model.cfg
      - corpus/default_model/categories.yml
      - corpus/default_model/texts.csv
      - corpus/default_model/feedback/train.csv
      - corpus/default_model/feedback/written_train.csv
    outputs: [training/student/model-best/absa_quads/model, corpus/feedback/dev.spacy]

  - name: train-teacher
    help: Train a large model on people's labels and ours
    script:
      - python -m scripts.default_model.mix corpus/teacher --stage teacher ${vars.data_choice}
      - >-
        python -m spacy train configs/default-model.cfg -o training/teacher
        --paths.train corpus/teacher/train.spacy --paths.dev corpus/teacher/dev.spacy
        --components.absa_quads.model.encoder.name '${vars.teacher}'
        --components.absa_quads.model.encoder.frozen_layers 4
        --components.absa_quads.model.encoder.dropout 0.1
        --components.absa_quads.loss.complaint_weight 1.5
        --components.absa_quads.model.learn_rate_scale 10
        --training.optimizer.learn_rate.initial_rate 0.00007
        --training.batcher.size 24 --training.max_steps 2200 --training.eval_frequency 550
        --corpora.dev.limit 200 --system.seed ${vars.seed} --gpu-id ${vars.gpu_id} ${env.overrides}
    deps:
      - configs/default-model.cfg
      - corpus/default_model/review_labels.csv
      - corpus/default_model/texts.csv
      - corpus/default_model/feedback/train.csv
      - corpus/default_model/feedback/written_train.csv
    outputs: [training/teacher/model-last/absa_quads/model]

  - name: distil
    help: Have the teacher read raw reviews and sentences, and store its lessons (4 GB)
    script:
      - >-
        python -m scripts.default_model.distil training/teacher/model-last training/lessons
        --student '${vars.student}' ${vars.data_choice}
    deps: [training/teacher/model-last/absa_quads/model]
    outputs: [training/lessons/0-0.safetensors]

  - name: train-student
    help: Train the small model on the labels and the teacher's lessons
    script:
      - python -m scripts.default_model.mix corpus/feedback --stage student ${vars.data_choice}
      - >-
        python -m spacy train configs/default-model.cfg -o training/student
        --paths.train corpus/feedback/train.spacy --paths.dev corpus/feedback/dev.spacy
        --code scripts/default_model/imitate.py --training.before_update
        '{"@callbacks": "imitate", "teacher": "training/teacher/model-last", "lessons": "training/lessons"}'
        --training.batcher.size 16 --training.max_steps 9000 --corpora.dev.limit 900
        ${vars.small} ${env.overrides}
    deps: [configs/default-model.cfg, training/lessons/0-0.safetensors]
    outputs: [training/student/model-best/absa_quads/model, corpus/feedback/dev.spacy]

  - name: package-default-model
    help: Optimise and calibrate the small model, measure it, and build its wheel
    script:
      - >-
        python -m spacy_absa optimize training/student/model-best
        -o training/default-model/model-best --tune corpus/feedback/dev.spacy --complaint-recall 2
      - python -m scripts.default_model.measure training/default-model/model-best
      - >-
        python -m spacy package training/default-model/model-best packages
        --name absa_reviews --build wheel --force
    deps: [training/student/model-best/absa_quads/model]
    outputs: [training/default-model/model-best/absa_quads/model, packages/en_absa_reviews-0.0.0/dist]

  - name: arts
    help: Score a trained polarity system on ARTS, the robustness test for Restaurant 14
    script:
      - python -m scripts.prepare arts --data '${vars.data}'
      - python -m scripts.scores training/${vars.system}/model-best arts metrics/${vars.system}-arts.json --gpu-id ${vars.gpu_id}
    deps: ["training/${vars.system}/model-best/absa_polarity/model"]
    outputs: ["metrics/${vars.system}-arts.json"]

  - name: meaning-encoder
    help: Train the encoder behind topics and themes
    script:
      - python -m scripts.fetch --data '${vars.data}' fabsa 'memd-*' 'dmaste-*' 'oats-*' threads-reviews is22 amazon-reviews
      - python -m scripts.meaning.train components/spacy_absa/meaning/model
    deps:
      - corpus/meaning/corpora.yml
      - corpus/meaning/fillers.yml
      - corpus/meaning/phrases
    outputs: [components/spacy_absa/meaning/model/encoder.onnx, components/spacy_absa/meaning/model/tokenizer.json]

  - name: measure-topics
    help: Score the matching of opinions to topics on test
    script:
      - python -m scripts.fetch --data '${vars.data}' fabsa en-phone memd-clothing threads-reviews
      - python -m benchmarks.topics --test

  - name: check-gpu
    help: Train all five systems briefly on the first GPU, and compare with the CPU
    script:
      - python -m scripts.check_gpu --gpu-id 0

  - name: bundle
    help: Make the result of default-model or pooled-model the model that spacy-absa ships
    script:
      - python -m scripts.default_model.bundle training/default-model/model-best

  - name: prune-encoder
    help: Cut the multilingual encoder down to nine layers and the wordpieces of our languages
    script:
      - python -m scripts.fetch --data '${vars.data}' 'm-absa-*' multibooked-eu norec
      - python -m scripts.multilingual_model.prune training/multilingual/encoder
    deps: [corpus/multilingual_model/train.csv, corpus/multilingual_model/written.csv]
    outputs: [training/multilingual/encoder/model.safetensors]
  - name: train-multilingual
    help: Train it on the labels in every language, with the bundled English model as its teacher
    script:
      - python -m scripts.default_model.mix training/multilingual/english --seed ${vars.seed}
      - >-
        python -m scripts.multilingual_model.train training/multilingual/encoder
        training/multilingual/english/train.spacy training/multilingual/model-last --seed ${vars.seed}
    deps:
      - configs/multilingual-model.cfg
      - training/multilingual/encoder/model.safetensors
      - corpus/multilingual_model/train.csv
      - corpus/multilingual_model/written.csv
      - components/spacy_absa/default_model/absa_quads/model
    outputs: [training/multilingual/model-last/absa_quads/model, training/multilingual/dev.spacy]
  - name: measure-multilingual
    help: Optimise and calibrate the multilingual model, and print the scores of its card
    script:
      - >-
        python -m spacy_absa optimize training/multilingual/model-last -o training/multilingual/optimised
        --tune training/multilingual/dev.spacy --complaint-recall 1.5
      - python -m scripts.multilingual_model.measure training/multilingual/optimised
    deps: [training/multilingual/model-last/absa_quads/model, training/multilingual/dev.spacy]
    outputs: [training/multilingual/optimised/absa_quads/model]
  - name: bundle-multilingual
    help: Make the result of multilingual-model the one that spacy-absa ships
    script:
      - python -m scripts.multilingual_model.bundle training/multilingual/optimised

assets:
  - {dest: assets/dmaste-electronics/train.txt, url: "${vars.data}/${vars.at.dmaste}/electronics/train.txt", checksum: "21bd620d6ed67601df57fd08b1604a52"}
  - {dest: assets/dmaste-electronics/dev.txt, url: "${vars.data}/${vars.at.dmaste}/electronics/dev.txt", checksum: "01b1a976947955326260ce2f4a339d0f"}
  - {dest: assets/dmaste-electronics/test.txt, url: "${vars.data}/${vars.at.dmaste}/electronics/test.txt", checksum: "074401946efcc4e71c38bdb891995ed2"}
  - {dest: assets/dmaste-beauty/train.txt, url: "${vars.data}/${vars.at.dmaste}/beauty/train.txt", checksum: "cd0f85a10d0431d3c8c543c9d8763655"}
  - {dest: assets/dmaste-beauty/dev.txt, url: "${vars.data}/${vars.at.dmaste}/beauty/dev.txt", checksum: "13184bd5a1912620d09665cad43d7f34"}
  - {dest: assets/dmaste-beauty/test.txt, url: "${vars.data}/${vars.at.dmaste}/beauty/test.txt", checksum: "99ecc60ce6f780844d95456042221bed"}
  - {dest: assets/dmaste-fashion/train.txt, url: "${vars.data}/${vars.at.dmaste}/fashion/train.txt", checksum: "386c3046ef9192ef31c84f2daca6bf96"}
  - {dest: assets/dmaste-fashion/dev.txt, url: "${vars.data}/${vars.at.dmaste}/fashion/dev.txt", checksum: "de47ba73f330a9f16731da0576cd657a"}
  - {dest: assets/dmaste-fashion/test.txt, url: "${vars.data}/${vars.at.dmaste}/fashion/test.txt", checksum: "17a1b080ccd92def0295f63966eb2ecb"}
  - {dest: assets/dmaste-home/train.txt, url: "${vars.data}/${vars.at.dmaste}/home/train.txt", checksum: "df9b7ef18d85226dbd5462824cdf095e"}
  - {dest: assets/dmaste-home/dev.txt, url: "${vars.data}/${vars.at.dmaste}/home/dev.txt", checksum: "258fb0d32eb327222f5306d14892fb68"}
  - {dest: assets/dmaste-home/test.txt, url: "${vars.data}/${vars.at.dmaste}/home/test.txt", checksum: "18e1b885313248de1928744d9bd59968"}
  - {dest: assets/dmaste-book/dev.txt, url: "${vars.data}/${vars.at.dmaste}/book/dev.txt", checksum: "fde615d428469b98368d6721f3a19a5f"}
  - {dest: assets/dmaste-book/test.txt, url: "${vars.data}/${vars.at.dmaste}/book/test.txt", checksum: "29e7eebe41bb607584fda608abe5f484"}
  - {dest: assets/dmaste-grocery/dev.txt, url: "${vars.data}/${vars.at.dmaste}/grocery/dev.txt", checksum: "7f9a054d617846660971819890adbcab"}
  - {dest: assets/dmaste-grocery/test.txt, url: "${vars.data}/${vars.at.dmaste}/grocery/test.txt", checksum: "1e1551cb090ec242b8e06f5315cf9062"}
  - {dest: assets/14res/train.txt, url: "${vars.data}/${vars.at.aste}/14res/train_triplets.txt", checksum: "8720c43a038c8ee68de817b4a440df54"}
  - {dest: assets/14res/dev.txt, url: "${vars.data}/${vars.at.aste}/14res/dev_triplets.txt", checksum: "0b64dd4118e27f66468c4ec35b5485e2"}
  - {dest: assets/14res/test.txt, url: "${vars.data}/${vars.at.aste}/14res/test_triplets.txt", checksum: "aa6cce632a30ca7bb1c1810326bb66e5"}
  - {dest: assets/14lap/train.txt, url: "${vars.data}/${vars.at.aste}/14lap/train_triplets.txt", checksum: "52cd030c5d4304d3332ea7938aeab476"}
  - {dest: assets/14lap/dev.txt, url: "${vars.data}/${vars.at.aste}/14lap/dev_triplets.txt", checksum: "d6a49af1df010088ce4dfdd7dc132af9"}
  - {dest: assets/14lap/test.txt, url: "${vars.data}/${vars.at.aste}/14lap/test_triplets.txt", checksum: "481cf1f351765f7a532faebe489bcb57"}
  - {dest: assets/15res/train.txt, url: "${vars.data}/${vars.at.aste}/15res/train_triplets.txt", checksum: "a1ab47ddff51ff24639b66ea651c2667"}
  - {dest: assets/15res/dev.txt, url: "${vars.data}/${vars.at.aste}/15res/dev_triplets.txt", checksum: "92f533128695fd1bf120e23b4f4363c1"}
  - {dest: assets/15res/test.txt, url: "${vars.data}/${vars.at.aste}/15res/test_triplets.txt", checksum: "01a9ceb55b673d53263e35c96699690d"}
  - {dest: assets/16res/train.txt, url: "${vars.data}/${vars.at.aste}/16res/train_triplets.txt", checksum: "31f2c150d69d18dd87e9f1943d50b7c0"}
  - {dest: assets/16res/dev.txt, url: "${vars.data}/${vars.at.aste}/16res/dev_triplets.txt", checksum: "31e36d786b4aa0815ab20eb873207b25"}
  - {dest: assets/16res/test.txt, url: "${vars.data}/${vars.at.aste}/16res/test_triplets.txt", checksum: "4ee231d7a38ba19566ae537f11895e47"}
  - {dest: assets/restaurant-acos/train.txt, url: "${vars.data}/${vars.at.acos}/Restaurant-ACOS/rest16_quad_train.tsv", checksum: "dac3925fc0208d256c8331fab00903cf"}
  - {dest: assets/restaurant-acos/dev.txt, url: "${vars.data}/${vars.at.acos}/Restaurant-ACOS/rest16_quad_dev.tsv", checksum: "871982c76dd08ce43170bbea88e63441"}
  - {dest: assets/restaurant-acos/test.txt, url: "${vars.data}/${vars.at.acos}/Restaurant-ACOS/rest16_quad_test.tsv", checksum: "fa533c302a8ed625d891197d630c81dc"}
  - {dest: assets/laptop-acos/train.txt, url: "${vars.data}/${vars.at.acos}/Laptop-ACOS/laptop_quad_train.tsv", checksum: "1e9a852c85cfb6b17e3e64c086196e8e"}
  - {dest: assets/laptop-acos/dev.txt, url: "${vars.data}/${vars.at.acos}/Laptop-ACOS/laptop_quad_dev.tsv", checksum: "0d39fade2fd22da991fb8c807d6725fe"}
  - {dest: assets/laptop-acos/test.txt, url: "${vars.data}/${vars.at.acos}/Laptop-ACOS/laptop_quad_test.tsv", checksum: "3193c291feec9e3eb1e48e099e4fd765"}
  - {dest: assets/en-phone/train.txt, url: "${vars.data}/${vars.at.asqp}/en-Phone/train.txt", checksum: "d856203e7376908a128e7547fcbc6133"}
  - {dest: assets/en-phone/dev.txt, url: "${vars.data}/${vars.at.asqp}/en-Phone/dev.txt", checksum: "7d11c3d3db035fad49bd32cbae014390"}
  - {dest: assets/en-phone/test.txt, url: "${vars.data}/${vars.at.asqp}/en-Phone/test.txt", checksum: "e86ff0b0ffcf6af83e647fd6a29fff18"}
  - {dest: assets/zh-foodbeverage/train.txt, url: "${vars.data}/${vars.at.asqp}/zh-FoodBeverage/train.txt", checksum: "cb4cf1ee38bb3ad3366d27b8f1d43672"}
  - {dest: assets/zh-foodbeverage/dev.txt, url: "${vars.data}/${vars.at.asqp}/zh-FoodBeverage/dev.txt", checksum: "4ed680a0366ecac199c891b086b6153d"}
  - {dest: assets/zh-foodbeverage/test.txt, url: "${vars.data}/${vars.at.asqp}/zh-FoodBeverage/test.txt", checksum: "3f7dc048ae1226ba4fad384cf63d7697"}
  - {dest: assets/memd-restaurant/train.json, url: "${vars.data}/${vars.at.memd}/Restaurant/Train.json", checksum: "7586569c2c5e780dd59c6f5a2af32757"}
  - {dest: assets/memd-restaurant/dev.json, url: "${vars.data}/${vars.at.memd}/Restaurant/Dev.json", checksum: "bd11a88417b1a145045fd5b1a5a0af30"}
  - {dest: assets/memd-restaurant/test.json, url: "${vars.data}/${vars.at.memd}/Restaurant/Test.json", checksum: "53d9ce13f485eb84f75adcb67e268ae0"}
  - {dest: assets/memd-laptop/train.json, url: "${vars.data}/${vars.at.memd}/Laptop/Train.json", checksum: "7dec40e06082921b84fa1c8782bd3bbe"}
  - {dest: assets/memd-laptop/dev.json, url: "${vars.data}/${vars.at.memd}/Laptop/Dev.json", checksum: "d998c1d4be0f67301985e47d01aa6119"}
  - {dest: assets/memd-laptop/test.json, url: "${vars.data}/${vars.at.memd}/Laptop/Test.json", checksum: "f79aa764a5f113aaba28a4986822a85d"}
  - {dest: assets/memd-hotel/train.json, url: "${vars.data}/${vars.at.memd}/Hotel/Train.json", checksum: "0e1699de1d3018386842feac92ed3bb9"}
  - {dest: assets/memd-hotel/dev.json, url: "${vars.data}/${vars.at.memd}/Hotel/Dev.json", checksum: "adbeb7ca23f9cc1a939d88936c594229"}
  - {dest: assets/memd-hotel/test.json, url: "${vars.data}/${vars.at.memd}/Hotel/Test.json", checksum: "4e7e24db5083b0006ee1dfe1fadb91cb"}
  - {dest: assets/memd-clothing/train.json, url: "${vars.data}/${vars.at.memd}/Clothing/Train.json", checksum: "8fac8940f26358b3434f505ce45807cd"}
  - {dest: assets/memd-clothing/dev.json, url: "${vars.data}/${vars.at.memd}/Clothing/Dev.json", checksum: "8f95f68cdaba954df3e2fe8107feb919"}
  - {dest: assets/memd-clothing/test.json, url: "${vars.data}/${vars.at.memd}/Clothing/Test.json", checksum: "dbcbe2b368bea71cf29a6b30b63a88e7"}
  - {dest: assets/restaurant14/train.xml, url: "${vars.data}/${vars.at.semeval}/14/rest/Restaurants_Train_v2.xml", checksum: "3ff69b7e88170c37f3bed0434048c1e3"}
  - {dest: assets/restaurant14/test.xml, url: "${vars.data}/${vars.at.semeval}/14/rest/Restaurants_Test_Gold.xml", checksum: "fd54bef11744ea164ec09df63eff0734"}
  - {dest: assets/laptop14/train.xml, url: "${vars.data}/${vars.at.semeval}/14/laptop/Laptop_Train_v2.xml", checksum: "caa69466ecf7b52321b056d1ebbfa726"}
  - {dest: assets/laptop14/test.xml, url: "${vars.data}/${vars.at.semeval}/14/laptop/Laptops_Test_Gold.xml", checksum: "dc2317ed5d4316555a66094aa9e4614b"}
  - {dest: assets/restaurant15/train.xml, url: "${vars.data}/${vars.at.semeval}/15/rest/ABSA-15_Restaurants_Train_Final.xml", checksum: "32f3b135d1cd15459f490fc59a9ed5c1"}
  - {dest: assets/restaurant15/test.xml, url: "${vars.data}/${vars.at.semeval}/15/rest/ABSA15_Restaurants_Test.xml", checksum: "94e14c32fed565d2d12482aa922002f6"}
  - {dest: assets/restaurant16/train.xml, url: "${vars.data}/${vars.at.semeval}/16/rest/ABSA16_Restaurants_Train_SB1_v2.xml", checksum: "4594cfd2cd2f9bffa231e558f518e2fd"}
  - {dest: assets/restaurant16/test.xml, url: "${vars.data}/${vars.at.semeval}/16/rest/EN_REST_SB1_TEST.xml.gold", checksum: "6a31ce1b5920ec4d9cb295e411771c29"}
  - {dest: assets/mams/train.xml, url: "${vars.data}/${vars.at.mams}/train.xml", checksum: "75ae4828f8826beb099a1fe5fc75fa59"}
  - {dest: assets/mams/dev.xml, url: "${vars.data}/${vars.at.mams}/val.xml", checksum: "f14f3d11e80c4d139a5e8654812f8836"}
  - {dest: assets/mams/test.xml, url: "${vars.data}/${vars.at.mams}/test.xml", checksum: "abf06fbe3cb761ccee2c571bbaed7183"}
  - {dest: assets/yelp-sentences/dev.0, url: "${vars.data}/${vars.at.styles}/yelp/sentiment.dev.0", checksum: "9754cf6cfff7022a6b996aa9c51063c3"}
  - {dest: assets/yelp-sentences/dev.1, url: "${vars.data}/${vars.at.styles}/yelp/sentiment.dev.1", checksum: "be6c13def180a279064acab6e33ebda5"}
  - {dest: assets/yelp-sentences/test.0, url: "${vars.data}/${vars.at.styles}/yelp/sentiment.test.0", checksum: "efe399f477171d5b9b096f95151e5a6a"}
  - {dest: assets/yelp-sentences/test.1, url: "${vars.data}/${vars.at.styles}/yelp/sentiment.test.1", checksum: "a02d68d03179d3cc8b48e86f32be1af5"}
  - {dest: assets/amazon-sentences/dev.0, url: "${vars.data}/${vars.at.styles}/amazon/sentiment.dev.0", checksum: "091211d3d798e68d95775fab2c5010c8"}
  - {dest: assets/amazon-sentences/dev.1, url: "${vars.data}/${vars.at.styles}/amazon/sentiment.dev.1", checksum: "d105e9e1eac88c56499342ad0798e8ac"}
  - {dest: assets/amazon-sentences/test.0, url: "${vars.data}/${vars.at.styles}/amazon/sentiment.test.0", checksum: "c1814600f6bb362b7a2388c46ade739f"}
  - {dest: assets/amazon-sentences/test.1, url: "${vars.data}/${vars.at.styles}/amazon/sentiment.test.1", checksum: "7fa151eddc74915b9175be83fe00215a"}
  - {dest: assets/amazon-reviews/all.txt, url: "${vars.data}/${vars.at.pyabsa}/tc_datasets/206.Amazon_Review_Polarity10K/amazon.train.dat", checksum: "b5afe80b74ecb04bc83b97fcb1f2eafc"}
  - {dest: assets/twitter/train.txt, url: "${vars.data}/${vars.at.pyabsa}/apc_datasets/101.ACL_Twitter/acl-14-short-data/train.raw", checksum: "19d339ffdd9f80f776a871cdc7213570"}
  - {dest: assets/twitter/test.txt, url: "${vars.data}/${vars.at.pyabsa}/apc_datasets/101.ACL_Twitter/acl-14-short-data/test.raw", checksum: "0d93ff80c92f57a997ce56849eedced8"}
  - {dest: assets/arts/test.json, url: "${vars.data}/${vars.at.arts}/rest_test_enriched.json", checksum: "50a50f8369e11439e763fe5ad4abbc05"}
  - {dest: assets/twitter-sentences/train_review.txt, url: "${vars.data}/${vars.at.transcap}/twitter_review.txt", checksum: "498cc03ae1680b369c96d714c9e00325"}
  - {dest: assets/twitter-sentences/train_label.txt, url: "${vars.data}/${vars.at.transcap}/twitter_label.txt", checksum: "2869951acb3550d1e24cab93f43a3f02"}
  - {dest: assets/oats-hotels/train.txt, url: "${vars.data}/${vars.at.oats}/hotels/quads/train.txt", checksum: "50b45363c026b4ab701c4b8d2d4ad030"}
  - {dest: assets/oats-hotels/dev.txt, url: "${vars.data}/${vars.at.oats}/hotels/quads/dev.txt", checksum: "0a7c35628c513f2529975c1e994f123f"}
  - {dest: assets/oats-hotels/test.txt, url: "${vars.data}/${vars.at.oats}/hotels/quads/test.txt", checksum: "e47d70c5d471fdbf350d921e7bbbfe88"}
  - {dest: assets/oats-food/train.txt, url: "${vars.data}/${vars.at.oats}/amazon_ff/quads/train.txt", checksum: "ebba83164e776439faf6f007254f9858"}
  - {dest: assets/oats-food/dev.txt, url: "${vars.data}/${vars.at.oats}/amazon_ff/quads/dev.txt", checksum: "651f185551643e82289207bf3bacd8f2"}
  - {dest: assets/oats-food/test.txt, url: "${vars.data}/${vars.at.oats}/amazon_ff/quads/test.txt", checksum: "6d0142ddcc8f8384e8c097b684be0462"}
  - {dest: assets/is22/evernote.xlsx, url: "${vars.data}/${vars.at.is22}/Evernote_1250_review_level.xlsx", checksum: "9de88c2ce9e46d0321c655a47a6f2688"}
  - {dest: assets/is22/facebook.xlsx, url: "${vars.data}/${vars.at.is22}/Facebook_1250_review_level.xlsx", checksum: "90d5d087bd15747700d65f03ce92e942"}
  - {dest: assets/is22/netflix.xlsx, url: "${vars.data}/${vars.at.is22}/Netflix_1250_review_level.xlsx", checksum: "54ff511e1808c7b2fcb4cfe7446084bc"}
  - {dest: assets/is22/twitter.xlsx, url: "${vars.data}/${vars.at.is22}/com.twitter.android_1250_review_level.xlsx", checksum: "8737970b242db6b5d1e8ed9ea50f48f1"}
  - {dest: assets/is22/photoeditor.xlsx, url: "${vars.data}/${vars.at.is22}/com.zentertain.photoeditor_1250_review_level.xlsx", checksum: "f23f35fb123facb02d55836d02bfc324"}
  - {dest: assets/is22/ebay.xlsx, url: "${vars.data}/${vars.at.is22}/eBay_1250_review_level.xlsx", checksum: "dcb29553c991c4274365558bafd04f7e"}
  - {dest: assets/threads-reviews/threads_reviews.csv, url: "${vars.data}/${vars.at.threads}/threads_reviews.csv", checksum: "12e9779d4008461ef215dd1bb680da22"}
  - {dest: assets/m-absa-ar/train-food.txt, url: "${vars.data}/${vars.at.mabsa}/food/ar/train.txt", checksum: "a468fa73255f7f2228f463e11af2aa8e"}
  - {dest: assets/m-absa-ar/dev-food.txt, url: "${vars.data}/${vars.at.mabsa}/food/ar/dev.txt", checksum: "da9d58addb10aefa4ecebc64ba0bc043"}
  - {dest: assets/m-absa-ar/test-food.txt, url: "${vars.data}/${vars.at.mabsa}/food/ar/test.txt", checksum: "4157f257522be7042f0fa56f1cbd1e31"}
  - {dest: assets/m-absa-ar/train-hotel.txt, url: "${vars.data}/${vars.at.mabsa}/hotel/ar/train.txt", checksum: "1dbcca7cef40fe73cc3ce0c23ef9e166"}
  - {dest: assets/m-absa-ar/dev-hotel.txt, url: "${vars.data}/${vars.at.mabsa}/hotel/ar/dev.txt", checksum: "023480103f7d5a8b2a86d9ad23596baf"}
  - {dest: assets/m-absa-ar/test-hotel.txt, url: "${vars.data}/${vars.at.mabsa}/hotel/ar/test.txt", checksum: "2e86c3e9b31583737b9b78a81bf1adba"}
  - {dest: assets/m-absa-ar/train-laptop.txt, url: "${vars.data}/${vars.at.mabsa}/laptop/ar/train.txt", checksum: "d0ee83d36437a60a5ea9eaee65ad80ac"}
  - {dest: assets/m-absa-ar/dev-laptop.txt, url: "${vars.data}/${vars.at.mabsa}/laptop/ar/dev.txt", checksum: "9842d2ebb3d09712d166303b90d4a4ef"}
  - {dest: assets/m-absa-ar/test-laptop.txt, url: "${vars.data}/${vars.at.mabsa}/laptop/ar/test.txt", checksum: "7d3847c83cd310d50e5c3015e6cd1fe2"}
  - {dest: assets/m-absa-ar/test-phone.txt, url: "${vars.data}/${vars.at.mabsa}/phone/ar/test.txt", checksum: "a2d3966600c1f1a3713ad55cfedc439e"}
  - {dest: assets/m-absa-ar/train-restaurant.txt, url: "${vars.data}/${vars.at.mabsa}/restaurant/ar/train.txt", checksum: "61164a53bc05a518b1132201a5d1f174"}
  - {dest: assets/m-absa-ar/dev-restaurant.txt, url: "${vars.data}/${vars.at.mabsa}/restaurant/ar/dev.txt", checksum: "b6f7e73c0ed6d94386fe4c23d6d59d67"}
  - {dest: assets/m-absa-ar/test-restaurant.txt, url: "${vars.data}/${vars.at.mabsa}/restaurant/ar/test.txt", checksum: "63e5b6daee5ef7b36fb5011ee24c3227"}
  - {dest: assets/m-absa-de/train-food.txt, url: "${vars.data}/${vars.at.mabsa}/food/de/train.txt", checksum: "c9d78d59f3c58091b39d7c93a49a9ff7"}
  - {dest: assets/m-absa-de/dev-food.txt, url: "${vars.data}/${vars.at.mabsa}/food/de/dev.txt", checksum: "2bded3b46d6dc4c6bdf38673d89854d5"}
  - {dest: assets/m-absa-de/test-food.txt, url: "${vars.data}/${vars.at.mabsa}/food/de/test.txt", checksum: "cdcd9c91e3c315bf7051adaaf374b9af"}
  - {dest: assets/m-absa-de/train-hotel.txt, url: "${vars.data}/${vars.at.mabsa}/hotel/de/train.txt", checksum: "969fd594b3d7a7d9a6eb38fdb1a53848"}
  - {dest: assets/m-absa-de/dev-hotel.txt, url: "${vars.data}/${vars.at.mabsa}/hotel/de/dev.txt", checksum: "51b2b6628ac9aa19b2a6ecc1952c738c"}
  - {dest: assets/m-absa-de/test-hotel.txt, url: "${vars.data}/${vars.at.mabsa}/hotel/de/test.txt", checksum: "ad610d9afb221740b6d93d2495e1ce1a"}
  - {dest: assets/m-absa-de/train-laptop.txt, url: "${vars.data}/${vars.at.mabsa}/laptop/de/train.txt", checksum: "cc13ea2a4361b82e3769c2269803d352"}
  - {dest: assets/m-absa-de/dev-laptop.txt, url: "${vars.data}/${vars.at.mabsa}/laptop/de/dev.txt", checksum: "5b6d9a5a20d154200635f042e8913c00"}
  - {dest: assets/m-absa-de/test-laptop.txt, url: "${vars.data}/${vars.at.mabsa}/laptop/de/test.txt", checksum: "626cdd34a366e728997a7d5351e8234a"}
  - {dest: assets/m-absa-de/test-phone.txt, url: "${vars.data}/${vars.at.mabsa}/phone/de/test.txt", checksum: "bd7386c0698d5f07a947e31168cb0db8"}
  - {dest: assets/m-absa-de/train-restaurant.txt, url: "${vars.data}/${vars.at.mabsa}/restaurant/de/train.txt", checksum: "b951058ddbc365801377031735eb24c8"}
  - {dest: assets/m-absa-de/dev-restaurant.txt, url: "${vars.data}/${vars.at.mabsa}/restaurant/de/dev.txt", checksum: "a6eacda3256b1b2393708dc40618ff4c"}
  - {dest: assets/m-absa-de/test-restaurant.txt, url: "${vars.data}/${vars.at.mabsa}/restaurant/de/test.txt", checksum: "64b7b421d72c8e8b8a96cea3d97a1cfa"}
  - {dest: assets/m-absa-en/train-food.txt, url: "${vars.data}/${vars.at.mabsa}/food/en/train.txt", checksum: "e9bc5b638746434dba9880dc747b2585"}
  - {dest: assets/m-absa-en/dev-food.txt, url: "${vars.data}/${vars.at.mabsa}/food/en/dev.txt", checksum: "0e1c2c728c3767c9dc4a804d5701a967"}
  - {dest: assets/m-absa-en/test-food.txt, url: "${vars.data}/${vars.at.mabsa}/food/en/test.txt", checksum: "d6b3a9ab8ff21f7e288ef310d7ea13c9"}
  - {dest: assets/m-absa-en/train-hotel.txt, url: "${vars.data}/${vars.at.mabsa}/hotel/en/train.txt", checksum: "820cc8372a5032111959e55cd787cb89"}
  - {dest: assets/m-absa-en/dev-hotel.txt, url: "${vars.data}/${vars.at.mabsa}/hotel/en/dev.txt", checksum: "09389b41e85396709f46f7a0902f3572"}
  - {dest: assets/m-absa-en/test-hotel.txt, url: "${vars.data}/${vars.at.mabsa}/hotel/en/test.txt", checksum: "6ff17035f40b38427c9068b4789a49bd"}
  - {dest: assets/m-absa-en/train-laptop.txt, url: "${vars.data}/${vars.at.mabsa}/laptop/en/train.txt", checksum: "889ec3f4a276db95e9112876adbf65ac"}
  - {dest: assets/m-absa-en/dev-laptop.txt, url: "${vars.data}/${vars.at.mabsa}/laptop/en/dev.txt", checksum: "f72b256cb78c7ff9000709bef0e15f0c"}
  - {dest: assets/m-absa-en/test-laptop.txt, url: "${vars.data}/${vars.at.mabsa}/laptop/en/test.txt", checksum: "29e33d6abc57db901f0265129d26fa50"}
  - {dest: assets/m-absa-en/dev-phone.txt, url: "${vars.data}/${vars.at.mabsa}/phone/en/dev.txt", checksum: "7e3297d41daf2d6346ce911da36f6fb0"}
  - {dest: assets/m-absa-en/test-phone.txt, url: "${vars.data}/${vars.at.mabsa}/phone/en/test.txt", checksum: "d5e8ae320e1e2da296216e9a4476dd0b"}
  - {dest: assets/m-absa-en/train-restaurant.txt, url: "${vars.data}/${vars.at.mabsa}/restaurant/en/train.txt", checksum: "29936281feae190bd7da348da8b0b7d0"}
  - {dest: assets/m-absa-en/dev-restaurant.txt, url: "${vars.data}/${vars.at.mabsa}/restaurant/en/dev.txt", checksum: "d23b8f39318f16fa61a8168bc9e5e601"}
  - {dest: assets/m-absa-en/test-restaurant.txt, url: "${vars.data}/${vars.at.mabsa}/restaurant/en/test.txt", checksum: "f9ee0ed2ff11516a832566a598443b3d"}
  - {dest: assets/m-absa-es/train-food.txt, url: "${vars.data}/${vars.at.mabsa}/food/es/train.txt", checksum: "7fa1bc90df6f1e0414a2e3a0d1c521f7"}
  - {dest: assets/m-absa-es/dev-food.txt, url: "${vars.data}/${vars.at.mabsa}/food/es/dev.txt", checksum: "ba5a0540d3f04821a5349efab5b08f75"}
  - {dest: assets/m-absa-es/test-food.txt, url: "${vars.data}/${vars.at.mabsa}/food/es/test.txt", checksum: "99679b132e95c35fcc7bf4cd283ce8ef"}
  - {dest: assets/m-absa-es/train-hotel.txt, url: "${vars.data}/${vars.at.mabsa}/hotel/es/train.txt", checksum: "5191f87b4197b040a0e3526c12d04ab0"}
  - {dest: assets/m-absa-es/dev-hotel.txt, url: "${vars.data}/${vars.at.mabsa}/hotel/es/dev.txt", checksum: "40232968558036936f18ad42d225d544"}
  - {dest: assets/m-absa-es/test-hotel.txt, url: "${vars.data}/${vars.at.mabsa}/hotel/es/test.txt", checksum: "38ce0a8c2443d41ca41c8e262f6a7f66"}
  - {dest: assets/m-absa-es/train-laptop.txt, url: "${vars.data}/${vars.at.mabsa}/laptop/es/train.txt", checksum: "c2cc854b04b7a419b7e3f1d01eb30257"}
  - {dest: assets/m-absa-es/dev-laptop.txt, url: "${vars.data}/${vars.at.mabsa}/laptop/es/dev.txt", checksum: "0037a462539f084645551c8fc42591fe"}
  - {dest: assets/m-absa-es/test-laptop.txt, url: "${vars.data}/${vars.at.mabsa}/laptop/es/test.txt", checksum: "fcffcfa636c1f87b2c66948e7c8cbee4"}
  - {dest: assets/m-absa-es/test-phone.txt, url: "${vars.data}/${vars.at.mabsa}/phone/es/test.txt", checksum: "a48dd25684121436398e78102248af95"}
  - {dest: assets/m-absa-es/train-restaurant.txt, url: "${vars.data}/${vars.at.mabsa}/restaurant/es/train.txt", checksum: "eba9b1654e4210f1145a14b142673705"}
  - {dest: assets/m-absa-es/dev-restaurant.txt, url: "${vars.data}/${vars.at.mabsa}/restaurant/es/dev.txt", checksum: "2979e955b38cc0699eff04cf6777017e"}
  - {dest: assets/m-absa-es/test-restaurant.txt, url: "${vars.data}/${vars.at.mabsa}/restaurant/es/test.txt", checksum: "31195940c770f2e59ab5524250d2a060"}
  - {dest: assets/m-absa-fr/train-food.txt, url: "${vars.data}/${vars.at.mabsa}/food/fr/train.txt", checksum: "60c1c692ce26bf977d93385b6d694fa5"}
  - {dest: assets/m-absa-fr/dev-food.txt, url: "${vars.data}/${vars.at.mabsa}/food/fr/dev.txt", checksum: "7175594126bd576dc0315119307f671d"}
  - {dest: assets/m-absa-fr/test-food.txt, url: "${vars.data}/${vars.at.mabsa}/food/fr/test.txt", checksum: "5be51cc9b3d17e2dcd001a96d949f374"}
  - {dest: assets/m-absa-fr/train-hotel.txt, url: "${vars.data}/${vars.at.mabsa}/hotel/fr/train.txt", checksum: "b38772358fb5ec919af5c7c6456a7554"}
  - {dest: assets/m-absa-fr/dev-hotel.txt, url: "${vars.data}/${vars.at.mabsa}/hotel/fr/dev.txt", checksum: "a1963254a448fd8b00e91348095c2416"}
  - {dest: assets/m-absa-fr/test-hotel.txt, url: "${vars.data}/${vars.at.mabsa}/hotel/fr/test.txt", checksum: "4320663eb4fa225902043f7773e6ac5e"}
  - {dest: assets/m-absa-fr/train-laptop.txt, url: "${vars.data}/${vars.at.mabsa}/laptop/fr/train.txt", checksum: "e016daf5f5db49e117dc8aa396ade289"}
  - {dest: assets/m-absa-fr/dev-laptop.txt, url: "${vars.data}/${vars.at.mabsa}/laptop/fr/dev.txt", checksum: "40a86f0606863ca4bcdb0fe80ef8b373"}
  - {dest: assets/m-absa-fr/test-laptop.txt, url: "${vars.data}/${vars.at.mabsa}/laptop/fr/test.txt", checksum: "dcf1e23b5d4256d396b1e151e4b6e441"}
  - {dest: assets/m-absa-fr/test-phone.txt, url: "${vars.data}/${vars.at.mabsa}/phone/fr/test.txt", checksum: "0077ddf6e6176ca4077765468d97d4e9"}
  - {dest: assets/m-absa-fr/train-restaurant.txt, url: "${vars.data}/${vars.at.mabsa}/restaurant/fr/train.txt", checksum: "833dccf2e29f679ead49f53f7f802b01"}
  - {dest: assets/m-absa-fr/dev-restaurant.txt, url: "${vars.data}/${vars.at.mabsa}/restaurant/fr/dev.txt", checksum: "5e80b0a62cd21e7824983b6881b6c022"}
  - {dest: assets/m-absa-fr/test-restaurant.txt, url: "${vars.data}/${vars.at.mabsa}/restaurant/fr/test.txt", checksum: "089d35e31eb06dd463cf20c5b85092a2"}
  - {dest: assets/m-absa-ja/train-food.txt, url: "${vars.data}/${vars.at.mabsa}/food/ja/train.txt", checksum: "9a4fc3ef29df0a200e6ce1b6d8094789"}
  - {dest: assets/m-absa-ja/dev-food.txt, url: "${vars.data}/${vars.at.mabsa}/food/ja/dev.txt", checksum: "ebbbe5d92f9f0a58cb1755b4c780c6d7"}
  - {dest: assets/m-absa-ja/test-food.txt, url: "${vars.data}/${vars.at.mabsa}/food/ja/test.txt", checksum: "cff2a9c2144eacc914841f4139480b82"}
  - {dest: assets/m-absa-ja/train-hotel.txt, url: "${vars.data}/${vars.at.mabsa}/hotel/ja/train.txt", checksum: "53352a87e8f0ef0be5c75dac0aed6b02"}
  - {dest: assets/m-absa-ja/dev-hotel.txt, url: "${vars.data}/${vars.at.mabsa}/hotel/ja/dev.txt", checksum: "7282fb0e4e4159e9b6cbc0f806bd8f00"}
  - {dest: assets/m-absa-ja/test-hotel.txt, url: "${vars.data}/${vars.at.mabsa}/hotel/ja/test.txt", checksum: "600d15952a5131ccfb196426ad98d029"}
  - {dest: assets/m-absa-ja/train-laptop.txt, url: "${vars.data}/${vars.at.mabsa}/laptop/ja/train.txt", checksum: "c354badc46b90587836b33a80f717779"}
  - {dest: assets/m-absa-ja/dev-laptop.txt, url: "${vars.data}/${vars.at.mabsa}/laptop/ja/dev.txt", checksum: "9c40a4922d3ec0fc232e74bf25bc1c08"}
  - {dest: assets/m-absa-ja/test-laptop.txt, url: "${vars.data}/${vars.at.mabsa}/laptop/ja/test.txt", checksum: "8d3a986b170c6000bf39bc4359705607"}
  - {dest: assets/m-absa-ja/test-phone.txt, url: "${vars.data}/${vars.at.mabsa}/phone/ja/test.txt", checksum: "35769b5c4dc799f0ce050e60fa1c5edc"}
  - {dest: assets/m-absa-ja/train-restaurant.txt, url: "${vars.data}/${vars.at.mabsa}/restaurant/ja/train.txt", checksum: "1e7879c626b8820d837f93431bd17b62"}
  - {dest: assets/m-absa-ja/dev-restaurant.txt, url: "${vars.data}/${vars.at.mabsa}/restaurant/ja/dev.txt", checksum: "20e448a11de853e58507940735b75563"}
  - {dest: assets/m-absa-ja/test-restaurant.txt, url: "${vars.data}/${vars.at.mabsa}/restaurant/ja/test.txt", checksum: "bd95939cf1e541d644dd6223e6fdad76"}
  - {dest: assets/m-absa-nl/test-food.txt, url: "${vars.data}/${vars.at.mabsa}/food/nl/test.txt", checksum: "bfa66b304ace49b1ad044180a8469165"}
  - {dest: assets/m-absa-nl/test-hotel.txt, url: "${vars.data}/${vars.at.mabsa}/hotel/nl/test.txt", checksum: "91217c3e35309084bb5c40090bc2a130"}
  - {dest: assets/m-absa-nl/test-laptop.txt, url: "${vars.data}/${vars.at.mabsa}/laptop/nl/test.txt", checksum: "d6ef9ee8f42c4c99779acc9b9ac3eb5f"}
  - {dest: assets/m-absa-nl/test-phone.txt, url: "${vars.data}/${vars.at.mabsa}/phone/nl/test.txt", checksum: "d31e491585e20099e8b7073336f3941c"}
  - {dest: assets/m-absa-nl/test-restaurant.txt, url: "${vars.data}/${vars.at.mabsa}/restaurant/nl/test.txt", checksum: "80fa1300e958e7e21954948bc07d2b4f"}
  - {dest: assets/m-absa-pt/train-food.txt, url: "${vars.data}/${vars.at.mabsa}/food/pt/train.txt", checksum: "28f49537fdf0c3bf7539530757055a54"}
  - {dest: assets/m-absa-pt/dev-food.txt, url: "${vars.data}/${vars.at.mabsa}/food/pt/dev.txt", checksum: "6cf8ba51cbd4962c1db768d3e4566ecc"}
  - {dest: assets/m-absa-pt/test-food.txt, url: "${vars.data}/${vars.at.mabsa}/food/pt/test.txt", checksum: "0aa50070247e235d5902bae1424a3a5a"}
  - {dest: assets/m-absa-pt/train-hotel.txt, url: "${vars.data}/${vars.at.mabsa}/hotel/pt/train.txt", checksum: "6eac0feb11c13bc54e78ed39824c2412"}
  - {dest: assets/m-absa-pt/dev-hotel.txt, url: "${vars.data}/${vars.at.mabsa}/hotel/pt/dev.txt", checksum: "79e97c5b081a92c501a2e5c1455799a4"}
  - {dest: assets/m-absa-pt/test-hotel.txt, url: "${vars.data}/${vars.at.mabsa}/hotel/pt/test.txt", checksum: "fedae1f026eeb74ff9b668b9a0f85339"}
  - {dest: assets/m-absa-pt/train-laptop.txt, url: "${vars.data}/${vars.at.mabsa}/laptop/pt/train.txt", checksum: "96f21c59eb45b6a350ae8619f89dfe83"}
  - {dest: assets/m-absa-pt/dev-laptop.txt, url: "${vars.data}/${vars.at.mabsa}/laptop/pt/dev.txt", checksum: "1eed7ca9d832f492b1b7f183af266b79"}
  - {dest: assets/m-absa-pt/test-laptop.txt, url: "${vars.data}/${vars.at.mabsa}/laptop/pt/test.txt", checksum: "82808c8ad9c0343c6cfe40fa46bb94dc"}
  - {dest: assets/m-absa-pt/test-phone.txt, url: "${vars.data}/${vars.at.mabsa}/phone/pt/test.txt", checksum: "92f74a052989837eb9264b4f2a98ba46"}
  - {dest: assets/m-absa-pt/train-restaurant.txt, url: "${vars.data}/${vars.at.mabsa}/restaurant/pt/train.txt", checksum: "059b7b60de0e80121dd7b29588744dd8"}
  - {dest: assets/m-absa-pt/dev-restaurant.txt, url: "${vars.data}/${vars.at.mabsa}/restaurant/pt/dev.txt", checksum: "ffd85ade5d205d8d5b66767968e8fb69"}
  - {dest: assets/m-absa-pt/test-restaurant.txt, url: "${vars.data}/${vars.at.mabsa}/restaurant/pt/test.txt", checksum: "a451d6c23c1a9165bd33f6928929b21f"}
  - {dest: assets/m-absa-ru/train-food.txt, url: "${vars.data}/${vars.at.mabsa}/food/ru/train.txt", checksum: "925ab44667dac27bd029b0796f78b510"}
  - {dest: assets/m-absa-ru/dev-food.txt, url: "${vars.data}/${vars.at.mabsa}/food/ru/dev.txt", checksum: "aa2ee081299381e8a9900b51bad8a381"}
  - {dest: assets/m-absa-ru/test-food.txt, url: "${vars.data}/${vars.at.mabsa}/food/ru/test.txt", checksum: "8fa30fd4aad56637375c2c5dbf4dccc7"}
  - {dest: assets/m-absa-ru/train-hotel.txt, url: "${vars.data}/${vars.at.mabsa}/hotel/ru/train.txt", checksum: "a482bbe3fa04c6e7fabefbc7a6998fdb"}
  - {dest: assets/m-absa-ru/dev-hotel.txt, url: "${vars.data}/${vars.at.mabsa}/hotel/ru/dev.txt", checksum: "e06ef160b167313b2c0207dba1b52a36"}
  - {dest: assets/m-absa-ru/test-hotel.txt, url: "${vars.data}/${vars.at.mabsa}/hotel/ru/test.txt", checksum: "cc830397e3e867cf6a6a913b5d6996f3"}
  - {dest: assets/m-absa-ru/train-laptop.txt, url: "${vars.data}/${vars.at.mabsa}/laptop/ru/train.txt", checksum: "1c2d3da7ea4402ad6c73740312249502"}
  - {dest: assets/m-absa-ru/dev-laptop.txt, url: "${vars.data}/${vars.at.mabsa}/laptop/ru/dev.txt", checksum: "d42c0a2dc3e36834de1ece17004d88e1"}
  - {dest: assets/m-absa-ru/test-laptop.txt, url: "${vars.data}/${vars.at.mabsa}/laptop/ru/test.txt", checksum: "47f267bda1d33a965ae439eab272ab08"}
  - {dest: assets/m-absa-ru/test-phone.txt, url: "${vars.data}/${vars.at.mabsa}/phone/ru/test.txt", checksum: "7ffa14c22baa9b664c1317646d6e5adb"}
  - {dest: assets/m-absa-ru/train-restaurant.txt, url: "${vars.data}/${vars.at.mabsa}/restaurant/ru/train.txt", checksum: "bec2bef12c78a52ce65a28c732e7423d"}
  - {dest: assets/m-absa-ru/dev-restaurant.txt, url: "${vars.data}/${vars.at.mabsa}/restaurant/ru/dev.txt", checksum: "b99ee1188e24f4ec95343a04e57edd42"}
  - {dest: assets/m-absa-ru/test-restaurant.txt, url: "${vars.data}/${vars.at.mabsa}/restaurant/ru/test.txt", checksum: "589941adc9fbce0ae620327808026550"}
  - {dest: assets/m-absa-tr/train-food.txt, url: "${vars.data}/${vars.at.mabsa}/food/tr/train.txt", checksum: "ebcf121ac69c018d0082563d82f6ad7f"}
  - {dest: assets/m-absa-tr/dev-food.txt, url: "${vars.data}/${vars.at.mabsa}/food/tr/dev.txt", checksum: "dcbaa66335747643e43824492f6c27b9"}
  - {dest: assets/m-absa-tr/test-food.txt, url: "${vars.data}/${vars.at.mabsa}/food/tr/test.txt", checksum: "227ab519382a34846ff77e50a90b60ac"}
  - {dest: assets/m-absa-tr/train-hotel.txt, url: "${vars.data}/${vars.at.mabsa}/hotel/tr/train.txt", checksum: "cc13473f4344ea8202a3722bbb74c8fd"}
  - {dest: assets/m-absa-tr/dev-hotel.txt, url: "${vars.data}/${vars.at.mabsa}/hotel/tr/dev.txt", checksum: "1e132c3329d5c8e1c2a606cd71cd4848"}
  - {dest: assets/m-absa-tr/test-hotel.txt, url: "${vars.data}/${vars.at.mabsa}/hotel/tr/test.txt", checksum: "ce4741a1e30a2e9ba46d11cb2a801a2a"}
  - {dest: assets/m-absa-tr/train-laptop.txt, url: "${vars.data}/${vars.at.mabsa}/laptop/tr/train.txt", checksum: "fd30e1385833afae37840907f370bf92"}
  - {dest: assets/m-absa-tr/dev-laptop.txt, url: "${vars.data}/${vars.at.mabsa}/laptop/tr/dev.txt", checksum: "5fed563b7018c37b1837d2c34b5621e9"}
  - {dest: assets/m-absa-tr/test-laptop.txt, url: "${vars.data}/${vars.at.mabsa}/laptop/tr/test.txt", checksum: "ee22e5c69f759d61bc5532d7d66f60c0"}
  - {dest: assets/m-absa-tr/test-phone.txt, url: "${vars.data}/${vars.at.mabsa}/phone/tr/test.txt", checksum: "c5a1f665c430b4b268d3a5c4057b3e04"}
  - {dest: assets/m-absa-tr/train-restaurant.txt, url: "${vars.data}/${vars.at.mabsa}/restaurant/tr/train.txt", checksum: "d80d07b8757e7d4a848f589154937745"}
  - {dest: assets/m-absa-tr/dev-restaurant.txt, url: "${vars.data}/${vars.at.mabsa}/restaurant/tr/dev.txt", checksum: "1cf1e3f02c34978fab87024c15830ec3"}
  - {dest: assets/m-absa-tr/test-restaurant.txt, url: "${vars.data}/${vars.at.mabsa}/restaurant/tr/test.txt", checksum: "85f62129fbd6804486c460c48e2a0c0b"}
  - {dest: assets/m-absa-zh/train-food.txt, url: "${vars.data}/${vars.at.mabsa}/food/zh/train.txt", checksum: "522aa0a95ff13a7645d994c77e079105"}
  - {dest: assets/m-absa-zh/dev-food.txt, url: "${vars.data}/${vars.at.mabsa}/food/zh/dev.txt", checksum: "c0eecaa1aa16ac36e556100208dea68b"}
  - {dest: assets/m-absa-zh/test-food.txt, url: "${vars.data}/${vars.at.mabsa}/food/zh/test.txt", checksum: "45dbe246b8c33d86eefa4d476383018a"}
  - {dest: assets/m-absa-zh/train-hotel.txt, url: "${vars.data}/${vars.at.mabsa}/hotel/zh/train.txt", checksum: "ad2b28b4ed697e393fc4bc01b85e1c73"}
  - {dest: assets/m-absa-zh/dev-hotel.txt, url: "${vars.data}/${vars.at.mabsa}/hotel/zh/dev.txt", checksum: "1d0283a06a1bf95f307ac2b9b244e32f"}
  - {dest: assets/m-absa-zh/test-hotel.txt, url: "${vars.data}/${vars.at.mabsa}/hotel/zh/test.txt", checksum: "de886339cab2aaaa0e55b52437cb33ab"}
  - {dest: assets/m-absa-zh/train-laptop.txt, url: "${vars.data}/${vars.at.mabsa}/laptop/zh/train.txt", checksum: "46a3580f2962cb2f98ea4911a2d30c7b"}
  - {dest: assets/m-absa-zh/dev-laptop.txt, url: "${vars.data}/${vars.at.mabsa}/laptop/zh/dev.txt", checksum: "e7a68aec9aa9e4e015e2b20a72ecd57b"}
  - {dest: assets/m-absa-zh/test-laptop.txt, url: "${vars.data}/${vars.at.mabsa}/laptop/zh/test.txt", checksum: "ed2ed07370edc11d982fb33e35940ea6"}
  - {dest: assets/m-absa-zh/test-phone.txt, url: "${vars.data}/${vars.at.mabsa}/phone/zh/test.txt", checksum: "1e7bf9f3f7356634dd6c4767a2ee8493"}
  - {dest: assets/m-absa-zh/train-restaurant.txt, url: "${vars.data}/${vars.at.mabsa}/restaurant/zh/train.txt", checksum: "f0a20e3d8cde7c24bd9889efb7d6f768"}
  - {dest: assets/m-absa-zh/dev-restaurant.txt, url: "${vars.data}/${vars.at.mabsa}/restaurant/zh/dev.txt", checksum: "8790b46fea97ac74b9737da513c52a7a"}
  - {dest: assets/m-absa-zh/test-restaurant.txt, url: "${vars.data}/${vars.at.mabsa}/restaurant/zh/test.txt", checksum: "6d9d77cadabf415b7280faca708bf6ba"}
  - {dest: assets/multibooked-eu/train.json, url: "${vars.data}/${vars.at.structured}/multibooked_eu/train.json", checksum: "450af718751a4d3bdb1740f954710810"}
  - {dest: assets/multibooked-eu/dev.json, url: "${vars.data}/${vars.at.structured}/multibooked_eu/dev.json", checksum: "431ee0ac9fcfcbe937f5210cb0aa1a89"}
  - {dest: assets/multibooked-eu/test.json, url: "${vars.data}/${vars.at.structured}/multibooked_eu/test.json", checksum: "9c3bde899fe387b090414d3df3dac7ea"}
  - {dest: assets/norec/dev.json, url: "${vars.data}/${vars.at.structured}/norec/dev.json", checksum: "b6ad11e9a237959f072864efbcc1dfba"}
  - {dest: assets/norec/test.json, url: "${vars.data}/${vars.at.structured}/norec/test.json", checksum: "5ce8ac4c7f7fc8419378b6ecdbb22d00"}
  # No checksum: copies differ in the industries that they hold, so its readers take theirs by name.
  - {dest: assets/fabsa/fabsa_dataset.csv, url: "${vars.data}/${vars.at.fabsa}/fabsa_dataset.csv"}
