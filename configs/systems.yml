# The source of the five systems' configs, since a spaCy config cannot include another.
# After a change: python -m scripts.configs
# `pipe` stands for the section of the system's own component.

parts:
  base: &base
    paths.train: null
    paths.dev: null
    system.gpu_allocator: null
    system.seed: 0
    nlp.lang: en
    nlp.batch_size: 256
    corpora.train.@readers: spacy_absa.Corpus.v1
    corpora.train.path: ${paths.train}
    corpora.dev.@readers: spacy_absa.Corpus.v1
    corpora.dev.path: ${paths.dev}
    training.seed: ${system.seed}
    training.gpu_allocator: ${system.gpu_allocator}
    training.patience: 0
    training.batcher.@batchers: spacy_absa.batch_by_length.v1
    training.batcher.size: 16
    training.batcher.buffer: 20
    training.optimizer.@optimizers: spacy_absa.Adam.v1
    training.optimizer.L2: 0.01
    training.optimizer.grad_clip: 1.0
    training.optimizer.learn_rate.@schedules: warmup_linear.v1
    training.optimizer.learn_rate.total_steps: ${training.max_steps}
  transformer: &transformer
    paths.encoder: sentence-transformers/all-MiniLM-L12-v2
    pipe.model.encoder.@architectures: spacy_absa.TransformerEncoder.v1
    pipe.model.encoder.name: ${paths.encoder}
    pipe.model.encoder.freeze_embeddings: true
    pipe.model.encoder.mixed_precision: true
  static: &static
    paths.encoder: en_core_web_lg
    pipe.model.encoder.@architectures: spacy_absa.StaticEncoder.v1
    pipe.model.encoder.width: 300
    training.max_steps: 1200
    training.optimizer.learn_rate.warmup_steps: 20
    initialize.vectors: ${paths.encoder}
  extractor: &extractor
    <<: *base
    nlp.tokenizer.@tokenizers: spacy_absa.ReviewTokenizer.v1
    training.eval_frequency: 200
    training.optimizer.learn_rate.initial_rate: 0.0003
    training.optimizer.learn_rate.warmup_steps: 100
  wprl: &wprl
    <<: *extractor
    nlp.pipeline: [absa_triplets]
    pipe.scheme: wprts
    pipe.loss.@losses: spacy_absa.TripletLoss.v1
    pipe.loss.tag_weight: 1.0
    pipe.loss.diagonal_weight: 1.0
    pipe.model.@architectures: spacy_absa.WPRL.v1
    pipe.model.check: false
  polarity: &polarity
    <<: *base
    paths.parser: en_core_web_sm
    nlp.pipeline: [parser, absa_polarity]
    components.parser.source: ${paths.parser}
    components.parser.replace_listeners: [model.tok2vec]
    pipe.whole_text: false
    corpora.train.require_aspects: true
    training.max_steps: 600
    training.eval_frequency: 200
    training.frozen_components: [parser]
    training.annotating_components: [parser]
    training.optimizer.learn_rate.initial_rate: 0.00015
    training.optimizer.learn_rate.warmup_steps: 60
    training.score_weights:
      {dep_uas: null, dep_las: null, dep_las_per_type: null, sents_p: null, sents_r: null, sents_f: null}
  # A parser may have static vectors of its own.
  parser_vectors: &parser_vectors
    paths.vectors: null
    initialize.vectors: ${paths.vectors}
  mdgcn: &mdgcn
    <<: *polarity
    pipe.model.@architectures: spacy_absa.MDGCN.v1
    pipe.model.aspect_layers: 1
    pipe.model.max_distance: 2

configs:
  wprl:
    <<: [*transformer, *wprl]
    about: WPRL on a transformer, with rotary positions and pair features.
    pipe.model: {gru_width: 0, attention: none, rotary: true, pair_width: 64, dropout: 0.1, learn_rate_scale: 5.0}
    training.max_steps: 800
  wprl-static:
    <<: [*static, *wprl]
    about: "WPRL's published network: static vectors, a BiGRU and mixed attention."
    pipe.model: {gru_width: 64, attention: mixed, rotary: false, pair_width: 0, input_dropout: 0.4, dropout: 0.2, learn_rate_scale: 1.0}
    training.batcher.size: 32
    training.batcher.buffer: 10
    training.optimizer.L2: 0.0
    training.optimizer.learn_rate.initial_rate: 0.003
  one-asqp:
    <<: [*transformer, *extractor]
    about: One-ASQP, with four settings of our own.
    nlp.pipeline: [absa_quads]
    pipe: {merge_rivals: true, one_category: true}
    pipe.loss.@losses: spacy_absa.QuadLoss.v1
    pipe.loss: {horns: global_pointer, negative_rate: 0.4, horns_weight: 1.0, category_weight: 1.0}
    pipe.model.@architectures: spacy_absa.OneASQP.v1
    pipe.model: {tag_width: 80, hidden_width: 256, rotary: true, dropout: 0.1, separate_dropout: true, learn_rate_scale: 5.0}
    pipe.model.encoder.dropout: 0.0
    training.max_steps: 1000
  tgcn:
    <<: [*transformer, *parser_vectors, *polarity]
    about: T-GCN on a transformer that reads the sentence once for all its aspects.
    pipe.model.@architectures: spacy_absa.TGCN.v1
    pipe.model: {pair_input: false, layers: 3, types: true, attention: true, scaled: true, balanced: true, ensemble: true, learn_rate_scale: 3.0}
  mdgcn:
    <<: [*transformer, *parser_vectors, *mdgcn]
    about: MDGCN on a transformer.
    pipe.model: {residual: true, learn_rate_scale: 5.0}
  mdgcn-static:
    <<: [*static, *mdgcn]
    about: MDGCN's published network, on static vectors. Its decay and schedule are not the paper's.
    pipe.model: {hidden_width: 600, dropout: 0.3}
    training.eval_frequency: 150
    training.optimizer.learn_rate.initial_rate: 0.001
  dtl-han:
    <<: [*transformer, *parser_vectors, *polarity]
    about: BERT-DTL-HAN. paths.transfer names the same network, trained on whole sentences.
    paths.transfer: null
    pipe.model.@architectures: spacy_absa.DTLHAN.v1
    pipe.model: {sentence_level: false, residual: true, learn_rate_scale: 5.0}
    initialize.after_init.@callbacks: spacy_absa.transfer_layers.v1
    initialize.after_init: {path: "${paths.transfer}", layers: both}
