//! The text and the JSON of the commands that analyse.

use insta::assert_snapshot;

use crate::shell::transcript;

#[test]
fn identify() {
    assert_snapshot!(transcript(
        "life identify samples/good/glider.rle
         life identify samples/good/glider.rle --json
         echo '2o$2o!' | life identify
         echo '2o$2o!' | life identify --json
         echo '3o!' | life identify --rule HighLife
         life identify samples/good/empty.rle --json
         life identify samples/good/glider.txt --limit 1000
         echo 'b2o$2o$bo!' | life identify --limit 500
         echo '2o$2bo$obo!' | life identify --rule Seeds
         echo 'b2o$2o$bo!' | life identify --json
         life convert samples/good/glider.rle --rotate 90 --to apgcode
         echo 'b2o$2o$bo!' | life convert --to apgcode
         echo 'x = 0, y = 0\\n4611686018427387904o!' | life census"
    ));
}

#[test]
fn census() {
    assert_snapshot!(transcript(
        "echo 'b2o$2o$bo!' | life census
         echo 'bo5bo$2bo3bo$3o3b3o!' | life census --json
         echo 'x = 0, y = 0\\n5ob5o30$2o$2o!' | life census
         echo 'b2o$2o$bo!' | life census --limit 500
         echo 'b2o$2o$bo!' | life census --size 20x20 --edges wrap
         life convert ../examples/LIFE.DAT --slot i | life census --limit 5000
         life census ../examples/LIFE.DAT --slot i --limit 5000 --json"
    ));
}

#[test]
fn growth() {
    assert_snapshot!(transcript(
        "life identify 'Gosper gun'
         life identify 'Gosper gun' --json
         life identify 'space rake'
         life identify 'block-laying switch engine'
         life identify Max --limit 2000 --json
         life census pufferfish --limit 2000 --json
         life identify xq4_153 --rule HighLife
         echo 'x = 0, y = 0, rule = HighLife\\n2b3o$bo2bo$o3bo$o2bo$3o!' | life identify"
    ));
}

#[test]
fn figures_and_places() {
    assert_snapshot!(transcript(
        "life identify pulsar --full
         life identify glider --full --json
         echo '2o$o!' | life identify --full --json
         echo '5o!' | life census --places
         echo '2o5b2o$2o5bo!' | life census --places --json
         echo '4o!' | life census -o -
         life census acorn --limit 100 -o ~/ash.rle"
    ));
}

#[test]
fn search() {
    assert_snapshot!(transcript(
        "life search --seed k_demo --soups 40 --limit 2000
         life search --seed k_demo --soups 1 --json
         life soup --id k_demo0
         life soup --id k_demo0 | life census
         life search --seed k_demo --soups 100 --rule Seeds
         life search --seed k_demo --soups 100 --shard 0/3"
    ));
}

#[test]
fn symmetric_search() {
    assert_snapshot!(transcript(
        "life soup --id k_demo0 --symmetry D4_x1
         life search --seed k_demo --soups 2 --symmetry d8_1
         life search --seed k_demo --soups 1 --symmetry C4_1 --rule B2/S34H --json
         life soup --id k_demo0 --symmetry D3
         life soup 8x8 --symmetry C1"
    ));
}

#[test]
fn supplied_soups() {
    assert_snapshot!(transcript(
        "life search --input fixtures/soups.txt --limit 4000
         life convert glider --to rle | life search --input - -o ~/mine.ron --json
         life search --input fixtures/soups.txt -o ~/mine.ron
         life search --input fixtures/soups.txt --soups 3
         life merge --any-seed ~/mine.ron ~/mine.ron
         echo '#CXRLE Gen=1\\nx = 2, y = 1, rule = B017/S1\\n2o!' | life search --input - --rule B017/S1 -o ~/none.ron --json
         echo '!Name: block\\n2o$2o!' | life search --input - --seed k -o ~/none.ron --json"
    ));
}

#[test]
fn results_grow() {
    assert_snapshot!(transcript(
        "life search --seed k --soups 1 -o ~/k.ron --json
         life search --seed k --soups 2 -o ~/k.ron --json
         life search --seed k --soups 1 -o ~/k.ron
         life search --seed m --soups 1 -o ~/m.ron --json
         life merge ~/m.ron ~/k.ron
         life merge --any-seed ~/m.ron ~/k.ron -o ~/sum.ron
         life merge --any-seed ~/sum.ron ~/k.ron
         life search --seed k --soups 3 -o ~/sum.ron
         life search --seed k --soups 99 --shard 1/99 -o ~/long.ron --json
         life search --seed k1 --soups 1 -o ~/k1.ron --json
         life merge --any-seed ~/long.ron ~/k1.ron"
    ));
}

#[test]
fn merge() {
    assert_snapshot!(transcript(
        "life search --seed k --soups 8 --shard 1/8 -o ~/1.ron --json
         life search --seed k --soups 8 --shard 3/8 -o ~/3.ron --json
         life search --seed k --soups 8 --shard 3/8 -o ~/3.ron --json
         life search --seed k --soups 8 --shard 2/8 -o ~/3.ron
         life search --seed k --soups 8 --shard 2/8 -o ~/2.ron --rule tlife --json
         life merge ~/3.ron ~/1.ron -o ~/sum.ron
         cat ~/sum.ron
         life merge ~/sum.ron ~/1.ron
         life merge ~/1.ron ~/2.ron
         life merge ~/1.ron -o ~/sum.ron --json
         cat ~/1.ron | life merge --json
         life merge samples/good/glider.rle
         life soup 3x3 -o ~/1.ron
         life info ~/1.ron"
    ));
}
