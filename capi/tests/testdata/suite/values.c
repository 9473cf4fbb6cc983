// Structured values: trees, JSON, and both on a port.
#include <stdio.h>

#include "fixture.h"

#define NUMBER(n) {.type = NISO_VALUE_NUMBER, .as.number = (n)}
#define STRING(text) {.type = NISO_VALUE_STRING, .as.string = {TEXT(text)}}
#define ITEMS(...) {(niso_value[]){__VA_ARGS__}, sizeof((niso_value[]){__VA_ARGS__}) / sizeof(niso_value)}
#define ARRAY(...) {.type = NISO_VALUE_ARRAY, .as.items = ITEMS(__VA_ARGS__)}
#define OBJECT(...) {.type = NISO_VALUE_OBJECT, .as.items = ITEMS(__VA_ARGS__)}
#define RAW(...) {(const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__})}

static niso_bytes encode(niso_value value) {
  niso_bytes bytes;
  OK(niso_value_encode(&value, &bytes));
  return bytes;
}

static niso_value* copy_of(niso_value value) {
  niso_bytes bytes = encode(value);
  niso_value* copy;
  OK(niso_value_decode(bytes.ptr, bytes.len, &copy));
  memset((void*)bytes.ptr, 0, bytes.len);
  niso_bytes_free(&bytes);
  return copy;
}

// Checks the bytes of a tree, and of the tree that they decode to.
static void check_spelling(niso_value value, const char* want) {
  niso_value* copy = copy_of(value);
  CHECK_EQ(copy->type, value.type);
  CHECK_EQ(copy->subtype, value.subtype);
  niso_bytes spellings[] = {encode(value), encode(*copy)};
  for (size_t i = 0; i < COUNT(spellings); i++) {
    char hex[128] = "";
    for (size_t at = 2; at < spellings[i].len; at++) snprintf(hex + 2 * (at - 2), 3, "%02x", spellings[i].ptr[at]);
    CHECK_STR(hex, want);
    niso_bytes_free(&spellings[i]);
  }
  niso_value_free(copy);
}

CASE(every_value_type_has_the_bytes_that_js_writes) {
  niso_value byte = {NISO_VALUE_BUFFER, .as.bytes = RAW(7)};
  check_spelling((niso_value){.type = NISO_VALUE_UNDEFINED}, "5f");
  check_spelling((niso_value){.type = NISO_VALUE_NULL}, "30");
  check_spelling((niso_value){NISO_VALUE_BOOLEAN, .as.boolean = true}, "54");
  check_spelling((niso_value)NUMBER(1.5), "4e000000000000f83f");
  check_spelling((niso_value){NISO_VALUE_BIGINT, 1, .as.bytes = RAW(2, 1)}, "5a110201000000000000");
  check_spelling((niso_value)STRING("\xed\xa0\x80"), "630200d8");
  check_spelling((niso_value){NISO_VALUE_DATE, .as.number = 1}, "44000000000000f03f");
  check_spelling((niso_value){NISO_VALUE_REGEXP, NISO_REGEXP_GLOBAL | NISO_REGEXP_UNICODE_SETS, .as.string = {TEXT("a")}}, "522201618102");
  check_spelling((niso_value){.type = NISO_VALUE_ARRAY}, "4100240000");
  check_spelling((niso_value)OBJECT(STRING("7"), NUMBER(1)), "6f490e49027b01");
  check_spelling((niso_value){NISO_VALUE_MAP, .as.items = ITEMS(NUMBER(1), STRING("a"))}, "3b49022201613a02");
  check_spelling((niso_value){NISO_VALUE_SET, .as.items = ITEMS(NUMBER(1))}, "2749022c01");
  check_spelling(byte, "420107");
  check_spelling((niso_value){NISO_VALUE_ERROR, .as.items = ITEMS(STRING("TypeError"), STRING("m"))}, "72546d22016d2e");
  check_spelling((niso_value){NISO_VALUE_PORT, .as.index = 1}, "5c5001");
  check_spelling((niso_value){NISO_VALUE_ARRAY, .id = 9, .as.items = ITEMS({NISO_VALUE_REFERENCE, .as.index = 9})}, "41015e00240001");
  check_spelling((niso_value){NISO_VALUE_BOX, .as.items = ITEMS(STRING("a"))}, "73220161");
  check_spelling((niso_value){NISO_VALUE_SPARSE_ARRAY, .as.items = ITEMS(NUMBER(3), STRING("2"), NUMBER(1))}, "610349044902400103");
  check_spelling((niso_value){NISO_VALUE_RESIZABLE_BUFFER, .as.items = ITEMS(byte, NUMBER(8))}, "7e010807");
  check_spelling((niso_value){NISO_VALUE_SLICE, NISO_VIEW_INT8, .as.items = ITEMS(byte, NUMBER(1), NUMBER(0))}, "4201075662010000");
  check_spelling((niso_value){NISO_VALUE_DOM_EXCEPTION, .as.items = ITEMS(STRING("n"), STRING("m"))}, "5c4522016e22016d5f");
  check_spelling((niso_value){NISO_VALUE_HOST_OBJECT, .as.items = ITEMS(STRING("T"), NUMBER(1))}, "5c542201544902");
}

CASE(every_view_kind_has_the_tag_that_js_writes) {
  const char tags[] = {
      [NISO_VIEW_UINT8] = 'B',   [NISO_VIEW_INT8] = 'b',     [NISO_VIEW_UINT8_CLAMPED] = 'C', [NISO_VIEW_INT16] = 'w',
      [NISO_VIEW_UINT16] = 'W',  [NISO_VIEW_INT32] = 'd',    [NISO_VIEW_UINT32] = 'D',        [NISO_VIEW_FLOAT16] = 'h',
      [NISO_VIEW_FLOAT32] = 'f', [NISO_VIEW_FLOAT64] = 'F',  [NISO_VIEW_BIGINT64] = 'q',      [NISO_VIEW_BIGUINT64] = 'Q',
      [NISO_VIEW_DATA_VIEW] = '?'};
  for (uint16_t kind = 0; kind < COUNT(tags); kind++) {
    char want[16];
    snprintf(want, sizeof want, "420056%02x000000", tags[kind]);
    check_spelling((niso_value){.type = NISO_VALUE_VIEW, .subtype = kind}, want);
  }
}

CASE(a_decoded_tree_has_terminated_strings_aligned_bytes_and_only_the_ids_in_use) {
  const double numbers[] = {0.5, 2};
  niso_value view = {NISO_VALUE_VIEW, NISO_VIEW_FLOAT64, .id = 5, .as.bytes = {(const uint8_t*)numbers, sizeof numbers}};
  niso_value* copy = copy_of((niso_value){
      NISO_VALUE_ARRAY, .id = 4, .as.items = ITEMS(STRING("12345678"), STRING("é"), view, {NISO_VALUE_REFERENCE, .as.index = 5})});
  churn();
  const niso_value* items = copy->as.items.ptr;
  CHECK_STR(items[0].as.string.ptr, "12345678");
  CHECK_STR(items[1].as.string.ptr, "é");
  CHECK_EQ((uintptr_t)items[2].as.bytes.ptr % 8, 0);
  CHECK(((const double*)items[2].as.bytes.ptr)[1] == 2);
  CHECK_EQ(copy->id, 0);
  CHECK(items[2].id != 0 && items[3].as.index == items[2].id);
  niso_value_free(copy);
  niso_value_free(NULL);
}

CASE(values_of_every_size_survive) {
  static char text[2048];
  memset(text, 'a', sizeof text);
  for (size_t len = 0; len < sizeof text; len++) {
    niso_value* copy = copy_of((niso_value){NISO_VALUE_STRING, .as.string = {text, len}});
    CHECK_EQ(copy->as.string.len, len);
    CHECK_EQ(strlen(copy->as.string.ptr), len);
    niso_value_free(copy);
  }
}

CASE(a_malformed_tree_is_refused_with_its_place) {
  niso_bytes out = {NULL, UNTOUCHED};
  niso_value unknown = OBJECT(STRING("items"), ARRAY(NUMBER(0), OBJECT(STRING("when"), {.type = 99})));
  niso_value dangling = ARRAY({NISO_VALUE_SET, .as.items = {NULL, 1}});
  niso_value huge = {NISO_VALUE_BUFFER, .as.bytes = {(const uint8_t*)"", (size_t)1 << 40}};
  FAILS(NISO_TYPE_ERROR, "value.items[1].when is of the unknown type 99", niso_value_encode(&unknown, &out));
  FAILS(NISO_TYPE_ERROR, "value[0] has a NULL pointer", niso_value_encode(&dangling, &out));
  FAILS(NISO_TYPE_ERROR, "value has a NULL pointer", niso_value_encode(&(niso_value)STRING(NULL), &out));
  FAILS(NISO_TYPE_ERROR, "above the limit", niso_value_encode(&huge, &out));
  CHECK_EQ(out.len, UNTOUCHED);
}

CASE(a_tree_that_points_to_itself_is_refused) {
  niso_bytes out;
  niso_value twins[2];
  twins[0] = twins[1] = (niso_value){NISO_VALUE_ARRAY, .as.items = {twins, 2}};
  FAILS(NISO_DATA_CLONE_ERROR, "nested more than 10000 levels deep", niso_value_encode(twins, &out));
}

CASE(the_value_functions_refuse_null) {
  niso_value null = {.type = NISO_VALUE_NULL}, *tree;
  niso_bytes bytes = encode(null), out;
  niso_string json;
  FAILS(NISO_TYPE_ERROR, "value is NULL", niso_value_encode(NULL, &out));
  FAILS(NISO_TYPE_ERROR, "out is NULL", niso_value_encode(&null, NULL));
  FAILS(NISO_TYPE_ERROR, "bytes has a NULL pointer", niso_value_decode(NULL, 1, &tree));
  FAILS(NISO_TYPE_ERROR, "out is NULL", niso_value_decode(bytes.ptr, bytes.len, NULL));
  FAILS(NISO_TYPE_ERROR, "json has a NULL pointer", niso_value_from_json(TEXT(NULL), &out));
  FAILS(NISO_TYPE_ERROR, "out is NULL", niso_value_from_json(TEXT("1"), NULL));
  FAILS(NISO_TYPE_ERROR, "bytes has a NULL pointer", niso_value_to_json(NULL, 1, &json));
  FAILS(NISO_TYPE_ERROR, "out is NULL", niso_value_to_json(bytes.ptr, bytes.len, NULL));
  FAILS(NISO_DATA_CLONE_ERROR, "ends too early", niso_value_decode(NULL, 0, &tree));
  niso_bytes_free(&bytes);
}

static void check_json_survives(const char* text) {
  niso_bytes bytes;
  niso_value* tree;
  niso_string json;
  OK(niso_value_from_json(TEXT(text), &bytes));
  OK(niso_value_decode(bytes.ptr, bytes.len, &tree));
  niso_bytes_free(&bytes);
  bytes = encode(*tree);
  OK(niso_value_to_json(bytes.ptr, bytes.len, &json));
  CHECK_STR(json.ptr, text);
  niso_string_free(&json);
  niso_bytes_free(&bytes);
  niso_value_free(tree);
}

static void convert_often(void* text) {
  for (int i = 0; i < 2000; i++) check_json_survives(text);
}

CASE(json_converts_both_ways_on_several_threads_at_once) {
  pthread_t other = start_thread(convert_often, "{\"id\":1,\"args\":[true,null,\"é\"]}");
  convert_often("[[-0.5,{}],\"\\ud800\"]");
  join_thread(other);
}

CASE(json_failures_name_their_place) {
  niso_bytes out, dated = encode((niso_value)OBJECT(STRING("when"), {.type = NISO_VALUE_DATE}));
  niso_string json;
  FAILS(NISO_SYNTAX_ERROR, "value.a[1] is not JSON", niso_value_from_json(TEXT("{\"a\":[1,]}"), &out));
  FAILS(NISO_DATA_CLONE_ERROR, "value[0] is 9007199254740993", niso_value_from_json(TEXT("[9007199254740993]"), &out));
  FAILS(NISO_DATA_CLONE_ERROR, "value.when is a Date", niso_value_to_json(dated.ptr, dated.len, &json));
  FAILS(NISO_DATA_CLONE_ERROR, "not a serialized value", niso_value_to_json(BYTES("{}"), &json));
  niso_bytes_free(&dated);
}

static bool decode_delivery(void* latest, niso_dom* dom, const niso_delivery* delivery) {
  (void)dom;
  return niso_value_decode(delivery->data.ptr, delivery->data.len, latest) == NISO_OK;
}

CASE(a_value_travels_with_its_port) {
  niso_value* latest = NULL;
  niso_dom *sender = new_dom(), *dom = new_dom_with((niso_dom_options){.userdata = &latest, .deserialize = decode_delivery});
  pair ports = new_pair_across(sender, dom), reply = new_pair(sender);
  niso_bytes bytes = encode((niso_value)OBJECT(STRING("reply"), {NISO_VALUE_PORT, .as.index = 0}));
  OK(niso_message_port_send(sender, ports.near, bytes.ptr, bytes.len, &reply.far, 1));
  niso_bytes_free(&bytes);

  niso_handle event = receive(dom, ports.far);
  CHECK_STR(latest->as.items.ptr[0].as.string.ptr, "reply");
  CHECK_EQ(latest->as.items.ptr[1].type, NISO_VALUE_PORT);
  CHECK_EQ(latest->as.items.ptr[1].as.index, 0);
  niso_value_free(latest);
  send_text(dom, only_port_of(dom, event), "answer");
  trace_port(sender, reply.near);
  drain(sender);
  CHECK_TRACE("answer");
}

CASE(bytes_that_do_not_decode_fire_messageerror) {
  niso_value* latest = NULL;
  niso_dom* dom = new_dom_with((niso_dom_options){.userdata = &latest, .deserialize = decode_delivery});
  pair ports = new_pair(dom);
  trace_port(dom, ports.far);
  send_text(dom, ports.near, "not a value");
  drain(dom);
  CHECK_TRACE("<messageerror>");
  CHECK(latest == NULL);
}
