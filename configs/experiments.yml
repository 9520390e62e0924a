# The runs behind the systems' scores: python -m scripts.experiments NAME
# `vars` are project.yml's. In `set`, and in `sentences` for DTL-HAN's first stage, a name outside
# nlp, corpora, training and initialize is a setting of the system's component.

parts:
  minilm6: &minilm6 {encoder: sentence-transformers/all-MiniLM-L6-v2}
  static: &static {encoder: en_core_web_lg}
  bert: &bert {encoder: bert-base-uncased}
  roberta: &roberta {encoder: roberta-base}
  # Runs that are shortened to suit a CPU.
  short: &short
    model.encoder.frozen_layers: 4
    model.encoder.dropout: 0.0
    training.max_steps: 342
    training.eval_frequency: 171
    training.optimizer.learn_rate.initial_rate: 0.00006
    training.optimizer.learn_rate.warmup_steps: 35
  small: &small
    <<: *short
    model.encoder.frozen_layers: 3
    training.optimizer.learn_rate.initial_rate: 0.0003
  longer: &longer
    training.max_steps: 780
    training.eval_frequency: 65
    training.optimizer.learn_rate.initial_rate: 0.00003
    training.optimizer.learn_rate.warmup_steps: 78
  # Four epochs of Restaurant 14. Only the last checkpoint is scored: see docs/systems.md.
  base_classifier: &base_classifier
    corpora.train.require_aspects: true
    model.encoder.frozen_layers: 4
    model.encoder.dropout: 0.0
    training.max_steps: 400
    training.eval_frequency: 400
    training.optimizer.learn_rate.initial_rate: 0.00006
    training.optimizer.learn_rate.warmup_steps: 40
  base_laptop: &base_laptop {<<: *base_classifier, training.max_steps: 330, training.eval_frequency: 330}
  base_extractor: &base_extractor
    model.encoder.frozen_layers: 4
    model.encoder.dropout: 0.0
    model.learn_rate_scale: 15
    training.optimizer.learn_rate.initial_rate: 0.0001
    training.optimizer.learn_rate.warmup_steps: 40
  small_extractor: &small_extractor
    model.encoder.dropout: 0.0
    training.optimizer.learn_rate.initial_rate: 0.0004
    training.optimizer.learn_rate.warmup_steps: 40
  wprl_small: &wprl_small {<<: *small_extractor, training.max_steps: 400, training.eval_frequency: 200}
  asqp_small: &asqp_small {<<: *small_extractor, training.max_steps: 480, training.eval_frequency: 240}
  asqp_published: &asqp_published
    {<<: *asqp_small, loss.horns: cross_entropy, one_category: false, merge_rivals: false}
  tgcn_alone: &tgcn_alone {<<: *small, model.pair_input: false}
  narrow: &narrow
    model.hidden_width: 200
    training.max_steps: 684
    training.eval_frequency: 171
    training.optimizer.learn_rate.initial_rate: 0.003
  dtl_small: &dtl_small {<<: *small, training.max_steps: 228}
  wprl_static: &wprl_static {<<: *static, wprl_config: wprl-static}
  mdgcn_static: &mdgcn_static {<<: *static, mdgcn_config: mdgcn-static}
  # The usual way to train a transformer, and batches in which every sentence has an aspect.
  adamw: &adamw
    training.optimizer.decay_biases: false
    training.optimizer.grad_clip: 0.0
    training.optimizer.global_clip: 1.0
    model.encoder.freeze_embeddings: false
  full: &full {corpora.train.require_aspects: true}

workflows:
  wprl:
    wprl: {}
    wprl-roberta: {vars: *roberta, set: {<<: *base_extractor, training.max_steps: 400, training.eval_frequency: 200}}
    wprl-roberta-14lap: {vars: {<<: *roberta, triplet_corpus: 14lap}, set: {<<: *base_extractor, training.max_steps: 340, training.eval_frequency: 170}}
    wprl-roberta-15res: {vars: {<<: *roberta, triplet_corpus: 15res}, set: {<<: *base_extractor, training.max_steps: 300, training.eval_frequency: 150}}
    wprl-roberta-16res: {vars: {<<: *roberta, triplet_corpus: 16res}, set: {<<: *base_extractor, training.max_steps: 320, training.eval_frequency: 160}}
    wprl-static: {vars: *wprl_static}
    wprl-static-options: {vars: *wprl_static, set: {model.rotary: true, model.pair_width: 32, model.check: true, loss.diagonal_weight: 3}}
    wprl-static-self: {vars: *wprl_static, set: {model.attention: self}}
    wprl-static-none: {vars: *wprl_static, set: {model.attention: none}}
    wprl-static-gts: {vars: *wprl_static, set: {scheme: gts}}
    wprl-static-triangle: {vars: *wprl_static, set: {loss.triangle: true}}
    wprl-static-tuned: {vars: *wprl_static, set: {model.encoder.@architectures: spacy_absa.StaticEncoder.v2}}
    wprl-small: {vars: *minilm6, set: *wprl_small}
    wprl-small-no-pairs: {vars: *minilm6, set: {<<: *wprl_small, model.pair_width: 0}}
    wprl-small-check: {vars: *minilm6, set: {<<: *wprl_small, model.check: true}}
    wprl-small-weighted: {vars: *minilm6, set: {<<: *wprl_small, loss.tag_weight: 2, loss.diagonal_weight: 3}}
    wprl-small-dropout: {vars: *minilm6, set: {<<: *wprl_small, model.separate_dropout: true}}
    wprl-adamw: {set: *adamw}
  one-asqp:
    one-asqp: {}
    one-asqp-roberta: {vars: *roberta, set: {<<: *base_extractor, training.max_steps: 576, training.eval_frequency: 192}}
    one-asqp-roberta-laptop: {vars: {<<: *roberta, quad_corpus: laptop-acos}, set: {<<: *base_extractor, training.max_steps: 740, training.eval_frequency: 370}}
    one-asqp-phone: {vars: {<<: *minilm6, quad_corpus: en-phone}, set: {<<: *small_extractor, training.max_steps: 600, training.eval_frequency: 600}}
    one-asqp-chinese:
      vars: {encoder: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2, quad_corpus: zh-foodbeverage}
      set:
        <<: *small_extractor
        model.encoder.frozen_layers: 6
        training.max_steps: 300
        training.eval_frequency: 300
        nlp.lang: zh
        nlp.tokenizer.@tokenizers: spacy.zh.ChineseTokenizer
    one-asqp-published: {vars: *minilm6, set: *asqp_published}
    one-asqp-unsampled: {vars: *minilm6, set: {<<: *asqp_published, loss.negative_rate: 1}}
    one-asqp-pointer: {vars: *minilm6, set: {<<: *asqp_published, loss.horns: global_pointer}}
    one-asqp-small: {vars: *minilm6, set: *asqp_small}
    one-asqp-small-null: {vars: *minilm6, set: {<<: *asqp_small, model.own_null: true}}
    one-asqp-small-dropout: {vars: *minilm6, set: {<<: *asqp_small, model.separate_dropout: true}}
    one-asqp-adamw: {set: *adamw}
  tgcn:
    tgcn: {}
    tgcn-bert: {vars: *bert, set: *short, arts: true}
    tgcn-bert-laptop: {vars: {<<: *bert, aspect_corpus: laptop14}, set: *longer}
    tgcn-roberta: {vars: *roberta, set: {<<: *base_classifier, model.pair_input: false, model.balanced: true}, arts: true}
    tgcn-roberta-laptop: {vars: {<<: *roberta, aspect_corpus: laptop14}, set: {<<: *base_laptop, model.pair_input: false, model.balanced: true}}
    tgcn-twitter: {vars: {<<: *minilm6, aspect_corpus: twitter}, set: {<<: *small, whole_text: true}}
    tgcn-mams: {vars: {<<: *minilm6, aspect_corpus: mams}, set: *small}
    tgcn-restaurant15: {vars: {<<: *minilm6, aspect_corpus: restaurant15}, set: {<<: *small, training.max_steps: 200}}
    tgcn-restaurant16: {vars: {<<: *minilm6, aspect_corpus: restaurant16}, set: {<<: *small, training.max_steps: 200}}
    tgcn-small: {vars: *minilm6, set: *small}
    tgcn-alone: {vars: *minilm6, set: *tgcn_alone}
    tgcn-alone-no-types: {vars: *minilm6, set: {<<: *tgcn_alone, model.types: false}}
    tgcn-alone-no-attention: {vars: *minilm6, set: {<<: *tgcn_alone, model.attention: false}}
    tgcn-alone-last-layer: {vars: *minilm6, set: {<<: *tgcn_alone, model.ensemble: false}}
    tgcn-alone-unscaled: {vars: *minilm6, set: {<<: *tgcn_alone, model.scaled: false}}
    tgcn-alone-balanced: {vars: *minilm6, set: {<<: *tgcn_alone, model.balanced: true}}
    tgcn-balanced: {set: {model.balanced: true}}
    tgcn-bert-laptop-full: {vars: {<<: *bert, aspect_corpus: laptop14}, set: {<<: [*full, *longer]}}
    tgcn-adamw: {set: {<<: [*full, *adamw]}}
  mdgcn:
    mdgcn: {}
    mdgcn-bert: {vars: *bert, set: *short}
    mdgcn-bert-laptop: {vars: {<<: *bert, aspect_corpus: laptop14}, set: *longer}
    mdgcn-static: {vars: *mdgcn_static}
    mdgcn-narrow: {vars: *mdgcn_static, set: *narrow}
    mdgcn-narrow-laptop: {vars: {<<: *mdgcn_static, aspect_corpus: laptop14}, set: *narrow}
    mdgcn-layers-0: {vars: *mdgcn_static, set: {<<: *narrow, model.aspect_layers: 0}}
    mdgcn-layers-2: {vars: *mdgcn_static, set: {<<: *narrow, model.aspect_layers: 2}}
    mdgcn-layers-4: {vars: *mdgcn_static, set: {<<: *narrow, model.aspect_layers: 4}}
    mdgcn-distance-1: {vars: *mdgcn_static, set: {<<: *narrow, model.max_distance: 1}}
    mdgcn-distance-4: {vars: *mdgcn_static, set: {<<: *narrow, model.max_distance: 4}}
    mdgcn-distance-any: {vars: *mdgcn_static, set: {<<: *narrow, model.max_distance: null}}
    # The paper's L2, here as decay, and its constant rate: this schedule hardly falls in one run.
    mdgcn-static-published:
      vars: *mdgcn_static
      set:
        <<: *full
        training.optimizer.L2: 0.00001
        training.optimizer.learn_rate.warmup_steps: 0
        training.optimizer.learn_rate.total_steps: 1000000
    mdgcn-adamw: {set: {<<: [*full, *adamw]}}
  dtl-han:
    dtl-han: {}
    dtl-han-bert: {vars: *bert, set: *short, sentences: {training.max_steps: 140, training.eval_frequency: 140}}
    dtl-han-both: {vars: *minilm6, set: *dtl_small}
    dtl-han-word: {vars: *minilm6, set: {<<: *dtl_small, initialize.after_init.layers: word}}
    dtl-han-segment: {vars: *minilm6, set: {<<: *dtl_small, initialize.after_init.layers: segment}}
    dtl-han-neither: {vars: *minilm6, set: {<<: *dtl_small, initialize.after_init.layers: neither}}
    dtl-han-adamw: {set: {<<: [*full, *adamw]}, sentences: {corpora.train.require_aspects: false}}
