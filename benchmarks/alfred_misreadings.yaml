# The misreadings among the wrong rows of DEV (docs/results.md), by id. Model-labelled: a model read
# the sentence, the label and the observed goal of every wrong row. The others' labels ask for
# something that the sentence does not say.
version: 1
misreadings:
  "trial_T20190909_001808_347661#0": a shelf of the table was taken for a shelf of its own
  "trial_T20190909_051356_394008#1": a shelf of the table was taken for a shelf of its own
  "trial_T20190908_125738_373775#2": a plate stood in for the tray, which was a pan
  "trial_T20190919_065425_517735#1": a plate stood in for the tray, which was a pan
  "trial_T20190908_142710_998510#1": a measuring spoon was taken for a spoon, not the ladle
  "trial_T20190908_115507_503798#0": the place where to slice was passed over
  "trial_T20190908_064246_842694#1": the bar was not taken for the toilet paper hanger
  "trial_T20190908_232510_740466#1": a coffee cup was taken for a mug, not the cup
  "trial_T20190908_065858_170962#0": a shelf of the cabinet was taken for the cabinet
  "trial_T20190908_070044_078336#1": a shelf of the cabinet was taken for the cabinet
