# The runs behind the systems' scores: python -m scripts.experiments NAME
# `vars` are project.yml's. In `set`, and in `sentences` for DTL-HAN's first stage, a name outside
# nlp, corpora, training and initialize is a setting of the system's component.

parts:
  minilm6: &minilm6 {encoder: sentence-transformers/all-MiniLM-L6-v2}
  static: &static {encoder: en_core_web_lg}
  bert: &bert {encoder: bert-base-uncased}
  roberta: &roberta {encoder: roberta-base}
  large: &large {encoder: roberta-large}
  wprl_static: &wprl_static {<<: *static, wprl_config: wprl-static}
  mdgcn_static: &mdgcn_static {<<: *static, mdgcn_config: mdgcn-static}

  # Base-size and larger encoders keep their lower layers frozen, to suit a CPU. Most of their runs
  # are scored only after the last step: see docs/systems.md.
  base_extractor: &base_extractor
    model.encoder.frozen_layers: 4
    model.encoder.dropout: 0.1
    model.learn_rate_scale: 15
    training.optimizer.learn_rate.initial_rate: 0.0001
    training.optimizer.learn_rate.warmup_steps: 40
  base_wprl: &base_wprl {<<: *base_extractor, model.check: true, threshold: 0.5}
  base_asqp: &base_asqp {<<: *base_extractor, model.own_null: true}
  base_classifier: &base_classifier
    model.encoder.frozen_layers: 4
    training.max_steps: 450
    training.eval_frequency: 450
    training.optimizer.learn_rate.initial_rate: 0.00007
    training.optimizer.learn_rate.warmup_steps: 40
  base_laptop: &base_laptop {<<: *base_classifier, training.max_steps: 370, training.eval_frequency: 370}
  large_classifier: &large_classifier
    model.encoder.frozen_layers: 15
    training.max_steps: 400
    training.eval_frequency: 400
    training.optimizer.learn_rate.initial_rate: 0.00005
    training.optimizer.learn_rate.warmup_steps: 40

  # Short runs on a small encoder, for ablations.
  small: &small
    model.encoder.frozen_layers: 3
    model.encoder.dropout: 0.0
    training.max_steps: 342
    training.eval_frequency: 171
    training.optimizer.learn_rate.initial_rate: 0.0003
    training.optimizer.learn_rate.warmup_steps: 35
  small_extractor: &small_extractor
    model.encoder.dropout: 0.0
    training.optimizer.learn_rate.initial_rate: 0.0004
    training.optimizer.learn_rate.warmup_steps: 40
  wprl_small: &wprl_small {<<: *small_extractor, training.max_steps: 400, training.eval_frequency: 200}
  asqp_small: &asqp_small {<<: *small_extractor, training.max_steps: 480, training.eval_frequency: 240}
  asqp_published: &asqp_published
    {<<: *asqp_small, loss.horns: cross_entropy, one_category: false, merge_rivals: false, model.separate_dropout: false}
  dtl_small: &dtl_small {<<: *small, model.residual: false, model.learn_rate_scale: 10}
  # The published network, on batches that also hold sentences without an aspect.
  tgcn_pair: &tgcn_pair
    {<<: *small, corpora.train.require_aspects: false, model.pair_input: true, model.balanced: false}
  narrow: &narrow
    model.hidden_width: 200
    training.max_steps: 684
    training.eval_frequency: 171
    training.optimizer.learn_rate.initial_rate: 0.003
  mdgcn_options: &mdgcn_options
    model.hidden_width: 200
    model.residual: true
    training.optimizer.learn_rate.initial_rate: 0.002
  # The usual way to train a transformer.
  adamw: &adamw
    training.optimizer.decay_biases: false
    training.optimizer.grad_clip: 0.0
    training.optimizer.global_clip: 1.0
    model.encoder.freeze_embeddings: false

workflows:
  wprl:
    wprl: {}
    wprl-roberta: {vars: *roberta, set: {<<: *base_wprl, training.max_steps: 640, training.eval_frequency: 640}}
    wprl-roberta-14lap: {vars: {<<: *roberta, triplet_corpus: 14lap}, set: {<<: *base_wprl, training.max_steps: 510, training.eval_frequency: 510}}
    wprl-roberta-15res: {vars: {<<: *roberta, triplet_corpus: 15res}, set: {<<: *base_wprl, training.max_steps: 400, training.eval_frequency: 400}}
    wprl-roberta-16res: {vars: {<<: *roberta, triplet_corpus: 16res}, set: {<<: *base_wprl, training.max_steps: 480, training.eval_frequency: 480}}
    wprl-static: {vars: *wprl_static}
    wprl-static-options:
      vars: *wprl_static
      set: &wprl_options
        model.encoder.@architectures: spacy_absa.StaticEncoder.v2
        model.gru_width: 192
        model.input_dropout: 0.5
        model.rotary: true
        model.pair_width: 48
        model.check: true
        loss.diagonal_weight: 3
        training.batcher.size: 8
        training.batcher.buffer: 20
        training.max_steps: 2400
        training.eval_frequency: 800
        training.optimizer.learn_rate.initial_rate: 0.0015
    wprl-static-options-triangle: {vars: *wprl_static, set: {<<: *wprl_options, loss.triangle: true}}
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
    wprl-small-adamw: {vars: *minilm6, set: {<<: [*wprl_small, *adamw]}}
  one-asqp:
    one-asqp: {}
    one-asqp-roberta: {vars: *roberta, set: {<<: *base_asqp, threshold: 0.15, training.max_steps: 960, training.eval_frequency: 960}}
    one-asqp-roberta-laptop: {vars: {<<: *roberta, quad_corpus: laptop-acos}, set: {<<: *base_asqp, threshold: 0.6, training.max_steps: 1100, training.eval_frequency: 1100}}
    one-asqp-phone: {vars: {<<: *minilm6, quad_corpus: en-phone}, set: {<<: *small_extractor, model.separate_dropout: false, training.max_steps: 600, training.eval_frequency: 600}}
    one-asqp-chinese:
      vars: {encoder: bert-base-chinese, quad_corpus: zh-foodbeverage}
      set:
        <<: *base_extractor
        model.encoder.frozen_layers: 8
        model.encoder.dropout: 0.0
        model.learn_rate_scale: 8
        corpora.dev.limit: 150
        training.batcher.size: 8
        training.max_steps: 1200
        training.eval_frequency: 1200
        training.optimizer.learn_rate.initial_rate: 0.0002
        nlp.lang: zh
        nlp.tokenizer.@tokenizers: spacy.zh.ChineseTokenizer
    one-asqp-published: {vars: *minilm6, set: *asqp_published}
    one-asqp-unsampled: {vars: *minilm6, set: {<<: *asqp_published, loss.negative_rate: 1}}
    one-asqp-pointer: {vars: *minilm6, set: {<<: *asqp_published, loss.horns: global_pointer}}
    one-asqp-small: {vars: *minilm6, set: *asqp_small}
    one-asqp-small-null: {vars: *minilm6, set: {<<: *asqp_small, model.own_null: true}}
    one-asqp-small-one-mask: {vars: *minilm6, set: {<<: *asqp_small, model.separate_dropout: false}}
  tgcn:
    tgcn: {}
    tgcn-bert: {vars: *bert, set: *base_classifier}
    tgcn-bert-laptop: {vars: {<<: *bert, aspect_corpus: laptop14}, set: *base_laptop}
    tgcn-roberta-laptop:
      vars: {<<: *roberta, aspect_corpus: laptop14}
      set:
        <<: *base_classifier
        model.encoder.dropout: 0.0
        training.max_steps: 330
        training.eval_frequency: 330
        training.optimizer.learn_rate.initial_rate: 0.00006
    tgcn-large: {vars: *large, set: *large_classifier, arts: true}
    tgcn-large-mams: {vars: {<<: *large, aspect_corpus: restaurant14+mams}, set: *large_classifier, arts: true}
    tgcn-large-laptop: {vars: {<<: *large, aspect_corpus: laptop14}, set: {<<: *large_classifier, training.max_steps: 330, training.eval_frequency: 330}}
    tgcn-twitter: {vars: {<<: *minilm6, aspect_corpus: twitter}, set: {<<: *tgcn_pair, whole_text: true}}
    tgcn-mams: {vars: {<<: *minilm6, aspect_corpus: mams}, set: *tgcn_pair}
    tgcn-restaurant15: {vars: {<<: *minilm6, aspect_corpus: restaurant15}, set: {<<: *tgcn_pair, training.max_steps: 200}}
    tgcn-restaurant16: {vars: {<<: *minilm6, aspect_corpus: restaurant16}, set: {<<: *tgcn_pair, training.max_steps: 200}}
    tgcn-small: {vars: *minilm6, set: *small}
    tgcn-small-pair: {vars: *minilm6, set: {<<: *small, model.pair_input: true}}
    tgcn-small-unbalanced: {vars: *minilm6, set: {<<: *small, model.balanced: false}}
    tgcn-small-no-types: {vars: *minilm6, set: {<<: *small, model.types: false}}
    tgcn-small-no-attention: {vars: *minilm6, set: {<<: *small, model.attention: false}}
    tgcn-small-last-layer: {vars: *minilm6, set: {<<: *small, model.ensemble: false}}
  mdgcn:
    mdgcn: {}
    mdgcn-bert: {vars: *bert, set: *base_classifier}
    mdgcn-bert-laptop: {vars: {<<: *bert, aspect_corpus: laptop14}, set: *base_laptop}
    mdgcn-static: {vars: *mdgcn_static}
    mdgcn-static-options:
      vars: *mdgcn_static
      set:
        <<: *mdgcn_options
        model.encoder.@architectures: spacy_absa.StaticEncoder.v2
        model.encoder.word_dropout: 0.1
        model.dropout: 0.4
        training.max_steps: 900
        training.eval_frequency: 900
    # On this smaller corpus, tuned vectors did worse on dev.
    mdgcn-static-options-laptop:
      vars: {<<: *mdgcn_static, aspect_corpus: laptop14}
      set: {<<: *mdgcn_options, model.dropout: 0.5, training.max_steps: 600, training.eval_frequency: 600}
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
        training.optimizer.L2: 0.00001
        training.optimizer.learn_rate.warmup_steps: 0
        training.optimizer.learn_rate.total_steps: 1000000
  dtl-han:
    dtl-han: {}
    dtl-han-bert: {vars: *bert, set: *base_classifier, sentences: {training.max_steps: 140, training.eval_frequency: 140}}
    dtl-han-both: {vars: *minilm6, set: *dtl_small}
    dtl-han-word: {vars: *minilm6, set: {<<: *dtl_small, initialize.after_init.layers: word}}
    dtl-han-segment: {vars: *minilm6, set: {<<: *dtl_small, initialize.after_init.layers: segment}}
    dtl-han-neither: {vars: *minilm6, set: {<<: *dtl_small, initialize.after_init.layers: neither}}
