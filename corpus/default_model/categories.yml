# The bundled model's categories, each with the labels of MEMD-ABSA, ACOS and en-Phone that it
# takes in, in lower case. This map is model-labelled: the corpora's authors had no part in it.

overall:
  - buyer attitude#loyalty
  - buyer attitude#recommendable
  - buyer attitude#repurchase and churn tendency
  - buyer attitude#shopping experiences
  - buyer attitude#shopping willingness
  - company#general
  - hotel#general
  - laptop#general
  - laptop#miscellaneous
  - out_of_scope#general
  - overall#overall
  - restaurant#general
  - restaurant#miscellaneous

price:
  - branding/marketing#promotional giveaways
  - company#price
  - cpu#price
  - display#price
  - drinks#prices
  - facilities#prices
  - food#prices
  - food_drinks#prices
  - hard_disc#price
  - hard_disk#price
  - hardware#price
  - hotel#prices
  - keyboard#price
  - laptop#price
  - logistics#shipping fee
  - multimedia_devices#price
  - os#price
  - outofscope#price
  - price#price
  - price#value for money
  - restaurant#prices
  - shipping#price
  - software#price
  - support#price

quality:
  - appearance design#workmanship and texture
  - audio/sound#tone quality
  - audio/sound#volume and speaker
  - battery#quality
  - camera#fill light
  - camera#front camera
  - camera#general
  - camera#rear camera
  - company#quality
  - cpu#quality
  - display#general
  - display#quality
  - facilities#general
  - facilities#quality
  - fans&cooling#general
  - fans&cooling#quality
  - fans_cooling#general
  - fans_cooling#quality
  - graphics#quality
  - hard_disc#miscellaneous
  - hard_disc#quality
  - hard_disk#quality
  - hardware#general
  - hardware#quality
  - hotel#quality
  - keyboard#general
  - keyboard#miscellaneous
  - keyboard#quality
  - laptop#quality
  - memory#quality
  - motherboard#general
  - motherboard#quality
  - mouse#general
  - mouse#quality
  - multimedia_devices#general
  - multimedia_devices#quality
  - optical_drives#general
  - optical_drives#quality
  - os#miscellaneous
  - os#quality
  - ports#general
  - ports#quality
  - power_supply#general
  - power_supply#quality
  - product accessories#cell phone film
  - product accessories#charger
  - product accessories#charging cable
  - product accessories#headphones
  - product accessories#phone cases
  - product quality#dustproof
  - product quality#fall protection
  - product quality#general
  - product quality#genuine product
  - product quality#water resistant
  - room_amenities#general
  - room_amenities#quality
  - rooms#general
  - rooms#quality
  - screen#clarity
  - screen#general
  - shooting functions#general
  - shooting functions#pixel
  - software#quality

performance:
  - battery#general
  - battery#operation_performance
  - battery/longevity#battery capacity
  - battery/longevity#battery life
  - battery/longevity#charging method
  - battery/longevity#charging speed
  - battery/longevity#general
  - battery/longevity#power consumption speed
  - battery/longevity#standby time
  - company#operation_performance
  - cpu#general
  - cpu#operation_performance
  - display#operation_performance
  - fans&cooling#operation_performance
  - fans_cooling#operation_performance
  - graphics#general
  - graphics#operation_performance
  - hard_disc#general
  - hard_disk#general
  - hard_disc#operation_performance
  - hard_disk#operation_performance
  - hardware#operation_performance
  - intelligent assistant#intelligent assistant general
  - intelligent assistant#wake-up function
  - keyboard#operation_performance
  - laptop#connectivity
  - laptop#operation_performance
  - memory#general
  - memory#operation_performance
  - motherboard#operation_performance
  - mouse#operation_performance
  - multimedia_devices#connectivity
  - multimedia_devices#operation_performance
  - optical_drives#operation_performance
  - os#general
  - os#operation_performance
  - out_of_scope#operation_performance
  - performance#general
  - performance#heat generation
  - performance#running speed
  - ports#connectivity
  - ports#operation_performance
  - power_supply#connectivity
  - power_supply#operation_performance
  - product configuration#cpu
  - product configuration#memory
  - product configuration#operating memory
  - security#screen unlock
  - signal#call quality
  - signal#signal general
  - signal#signal of mobile network
  - signal#wifi signal
  - smart connect#bluetooth connection
  - smart connect#positioning and gps
  - software#general
  - software#operation_performance
  - system#application
  - system#nfc
  - system#operation smoothness
  - system#software compatibility
  - system#system general
  - system#system upgrade

design:
  - appearance design#aesthetics general
  - appearance design#color
  - appearance design#exterior design material
  - appearance design#fuselage size
  - appearance design#thickness
  - appearance design#weight
  - battery#design_features
  - company#design_features
  - cpu#design_features
  - display#design_features
  - facilities#design_features
  - fans&cooling#design_features
  - fans_cooling#design_features
  - graphics#design_features
  - hard_disc#design_features
  - hardware#design_features
  - hotel#design_features
  - key design#general
  - keyboard#design_features
  - keyboard#portability
  - laptop#design_features
  - laptop#portability
  - memory#design_features
  - mouse#design_features
  - multimedia_devices#design_features
  - optical_drives#design_features
  - os#design_features
  - out_of_scope#design_features
  - ports#design_features
  - ports#portability
  - power_supply#design_features
  - power_supply#portability
  - room_amenities#design_features
  - rooms#design_features
  - screen#screen-to-body ratio
  - screen#size
  - software#design_features
  - software#portability
  - system#lock screen design
  - system#ui interface aesthetics

ease of use:
  - display#usability
  - ease of use#audience groups
  - ease of use#easy to use
  - graphics#usability
  - hard_disc#usability
  - hardware#usability
  - keyboard#usability
  - laptop#usability
  - memory#usability
  - mouse#usability
  - multimedia_devices#usability
  - optical_drives#usability
  - os#usability
  - out_of_scope#usability
  - ports#usability
  - product packaging#instruction manual
  - software#usability

comfort:
  - appearance design#grip feeling
  - facilities#comfort
  - hotel#comfort
  - room_amenities#comfort
  - rooms#comfort

service:
  - after-sales service#exchange/warranty/return
  - seller service#attitude
  - seller service#inventory
  - seller service#seller expertise
  - seller service#timeliness of seller service
  - service#general
  - support#design_features
  - support#general
  - support#operation_performance
  - support#quality
  - support#usability
  - warranty#general
  - warranty#quality

delivery:
  - logistics#general
  - logistics#lost and damaged
  - logistics#speed
  - product packaging#completeness of accessories
  - product packaging#general
  - product packaging#packaging grade
  - product packaging#packaging materials
  - seller service#shipping
  - shipping#general
  - shipping#operation_performance
  - shipping#quality

food and drink:
  - drinks#quality
  - drinks#style_options
  - food#general
  - food#quality
  - food#style_options
  - food_drinks#general
  - food_drinks#miscellaneous
  - food_drinks#quality
  - food_drinks#style_options

cleanliness:
  - facilities#cleanliness
  - hotel#cleanliness
  - product quality#cleanliness
  - room_amenities#cleanliness
  - rooms#cleanliness

location:
  - location#general

atmosphere:
  - ambience#general

# Story, writing, music and acting. Only texts.csv has examples.
content: []
