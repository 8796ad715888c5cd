/* Members, references, the Browser's lists and the search box, on a project that is really indexed.
 */
#include "scratch.h"
#include "tl-finder-search.h"
#include "tl-index-update.h"
#include "tl-listing.h"
#include "tl-members.h"
#include "tl-references.h"

static const char shapes_h[] =
    "struct Shape {\n"
    "    Shape();\n"
    "    virtual int area() const = 0;\n"
    "    virtual int edges() const { return 0; }\n"
    "    int colour;\n"
    "};\n"
    "struct Round : virtual Shape { int edges() const override; };\n"
    "struct Flat : virtual Shape { int area() const override; int scale; };\n"
    "struct Disc : virtual Shape, Round, Flat { int area() const override; };\n"
    "int scale(int by);\n"
    "int scale(double by);\n";

static const char shapes_cc[] = "#include \"shapes.h\"\r\n"
                                "static int helper() { return 1; }\r\n"
                                "int Flat::area() const { return helper(); }\r\n"
                                "int Disc::area() const { return Flat::area(); }\r\n"
                                "int scale(int by) {\r\n"
                                "\treturn /* \xe9 */ by * 2;\r\n"
                                "}\r\n";

static const char main_cc[] =
    "#include \"shapes.h\"\n"
    "#include <stdlib.h>\n"
    "static int helper() { return atoi(\"2\"); }\n"
    "int measure(const Shape &shape) { return shape.area() + helper(); }\n"
    "int main() { return scale(1); }\n";

static TlCode *index_project(void) {
    g_autofree char *project = scratch_dup_path("project");
    g_autofree char *folder = scratch_dup_path("index");
    g_autoptr(GError) error = NULL;

    scratch_write("project/shapes.h", shapes_h);
    scratch_write("project/lib/shapes.cc", shapes_cc);
    scratch_write("project/main.cc", main_cc);
    scratch_write("project/doc/scale notes.txt", "");
    scratch_write("project/main.o", "");
    tl_index_update(&(TlIndexSources){project, folder}, &(TlIndexProgress){0}, &error);
    g_assert_no_error(error);

    g_autoptr(TlIndex) index = tl_index_open(folder);
    return tl_code_new(index, NULL);
}

static const TlSymbol *find(TlCode *code, const char *name) {
    g_autoptr(GPtrArray) found = tl_index_find_symbols(tl_code_get_index(code), name);

    g_assert_cmpuint(found->len, >, 0);
    return found->pdata[0];
}

static void test_members_of_a_diamond(void) {
    g_autoptr(TlCode) code = index_project();
    g_autoptr(GArray) members = tl_members_list(tl_code_get_index(code), find(code, "Disc"));
    g_autoptr(GArray) of_base = tl_members_list(tl_code_get_index(code), find(code, "Shape"));
    g_autoptr(GString) text = g_string_new(NULL);

    for (guint i = 0; i < members->len; i++) {
        const TlMember *member = &g_array_index(members, TlMember, i);
        g_string_append(text, member->symbol->qualified);
        if (member->overrider != NULL)
            g_string_append_printf(text, "<%s", member->overrider->qualified);
        g_string_append(text, member->overrides != NULL ? "^ " : " ");
    }
    g_assert_cmpstr(text->str, ==,
                    "Disc::area^ Shape::area<Disc::area Shape::edges<Round::edges Shape::colour "
                    "Round::edges^ Flat::area<Disc::area^ Flat::scale ");
    g_assert_cmpuint(g_array_index(of_base, TlMember, 1).n_overriders, ==, 2);
}

static void assert_references(TlCode *code, TlSymbolId id, const char *expected) {
    g_autoptr(TlReferences) found = tl_references_new(tl_code_get_index(code), id, NULL);
    g_autoptr(GString) text = g_string_new(found->name);

    for (guint f = 0; f < found->files->len; f++) {
        const TlReferenceFile *file = &g_array_index(found->files, TlReferenceFile, f);
        g_string_append_printf(text, " %s%s", strrchr(file->path, '/') + 1,
                               file->has_changed ? "!" : "");
        for (const TlReference *r = file->references; r < file->references + file->count; r++)
            g_string_append_printf(text, " %u%c%s[%.*s]", r->place.line, "Ddcu"[r->place.role],
                                   r -> through != NULL ? "v" : "",
                                   (int)(r->mark_end - r->mark_start), r->text + r->mark_start);
    }
    g_assert_cmpstr(text->str, ==, expected);
}

static void test_references(void) {
    g_autoptr(TlCode) code = index_project();
    const TlSymbol *scale = find(code, "scale(int)");
    g_autoptr(GArray) names = tl_index_list_occurrences(tl_code_get_index(code), scale->file);

    /* Flat::area() is called by its whole name, which cannot reach Disc's. */
    assert_references(code, find(code, "Disc::area")->id,
                      "Disc::area shapes.cc 4D[area] shapes.h 9d[area] main.cc 4cv[area]");
    assert_references(code, find(code, "Flat::area")->id,
                      "Flat::area shapes.cc 3D[area] 4c[area] shapes.h 8d[area] main.cc 4cv[area]");
    assert_references(code, g_array_index(names, TlOccurrence, names->len - 1).symbol,
                      "by shapes.cc 5D[by] 6u[by]");
    assert_references(code, 1, "");

    scratch_write("project/main.cc", "");
    assert_references(code, scale->id,
                      "scale shapes.cc 5D[scale] shapes.h 10d[scale] main.cc! 5c[]");
}

static void assert_listed(TlCatalog *catalog, TlListingQuery query, TlCategory category,
                          const char *expected) {
    g_autoptr(TlListing) listing = tl_listing_new(catalog, &query);
    g_autoptr(GString) text = g_string_new(NULL);

    for (guint i = 0; i < listing->categories[category]->len; i++) {
        const TlCatalogEntry *entry = tl_listing_get(listing, category, i);
        g_assert_cmpuint(tl_listing_find(listing, category, entry->id), ==, i);
        g_string_append_printf(text, "%s%s ", entry->symbol->qualified,
                               entry->namesake != NULL ? "*" : "");
    }
    g_assert_cmpstr(g_strchomp(text->str), ==, expected);
}

static void test_listings(void) {
    g_autoptr(TlCode) code = index_project();
    g_autoptr(TlCatalog) catalog = tl_catalog_new(code, NULL);
    g_autofree char *main_file = scratch_dup_path("project/main.cc");
    g_autofree char *header = scratch_dup_path("project/shapes.h");

    assert_listed(catalog, (TlListingQuery){0}, TL_CATEGORY_FILES,
                  "lib/shapes.cc main.cc shapes.h");
    assert_listed(catalog, (TlListingQuery){0}, TL_CATEGORY_CLASSES, "Disc Flat Round Shape");
    assert_listed(catalog, (TlListingQuery){"AREA s"}, TL_CATEGORY_FUNCTIONS,
                  "Disc::area Shape::area");
    assert_listed(catalog, (TlListingQuery){.file = main_file}, TL_CATEGORY_FUNCTIONS,
                  "helper* main measure");
    assert_listed(catalog, (TlListingQuery){.file = main_file}, TL_CATEGORY_CLASSES, "");
    assert_listed(catalog, (TlListingQuery){"scale", header}, TL_CATEGORY_FUNCTIONS,
                  "scale* scale*");
    assert_listed(catalog, (TlListingQuery){"at"}, TL_CATEGORY_FUNCTIONS, "Flat::area");
    assert_listed(catalog, (TlListingQuery){"at", .has_libraries = TRUE}, TL_CATEGORY_FUNCTIONS,
                  "Flat::area atoi");
    assert_listed(catalog, (TlListingQuery){"main", .kept = find(code, "atoi")->id},
                  TL_CATEGORY_FUNCTIONS, "main atoi");
}

static void assert_found(const TlFinderStock *stock, const char *typed, const char *start) {
    g_autoptr(GArray) results = tl_finder_search(stock, typed);
    g_autoptr(GString) text = g_string_new(NULL);

    for (guint i = 0; i < results->len; i++) {
        const TlFinderResult *result = &g_array_index(results, TlFinderResult, i);
        if (result->file != NULL)
            g_string_append_printf(text, "%s:%u:%u,", result->file->shown, result->line,
                                   result->column);
        else
            g_string_append_printf(text, "%s,",
                                   result->symbol != NULL ? result->symbol->qualified
                                                          : result->command->label);
    }
    g_string_append_c(text, '$');
    g_string_truncate(text, strlen(start));
    g_assert_cmpstr(text->str, ==, start);
}

static void test_ranking(void) {
    g_autoptr(TlCode) code = index_project();
    g_autofree char *project = scratch_dup_path("project");
    g_autofree char *main_file = scratch_dup_path("project/main.cc");
    g_autofree char *message = g_strconcat(main_file, ":4:7:", NULL);
    g_autoptr(GArray) files = tl_finder_files_list(project, NULL, NULL);
    g_autoptr(GString) other_labels = g_string_new("Start\n");
    g_autoptr(GPtrArray) commands = g_ptr_array_new();
    char label[] = "Run and Measure";
    char context[] = "Tools";
    TlFinderCommand command = {label, context, NULL, other_labels};
    const TlFinderStock stock = {code, files, commands, main_file};

    g_ptr_array_add(commands, &command);
    assert_found(&stock, " ", "Run and Measure,$");
    assert_found(&stock, "scale", "scale,scale,Flat::scale,");
    assert_found(&stock, "Shape", "Shape,Shape::Shape,");
    assert_found(&stock, "main", "main,main.cc:0:0,$");
    assert_found(&stock, "shape", "Shape,Shape::Shape,lib/shapes.cc:0:0,shapes.h:0:0,Shape::area,");
    assert_found(&stock, "measure", "measure,Run and Measure,$");
    assert_found(&stock, ">measure", "Run and Measure,$");
    assert_found(&stock, "start", "Run and Measure,$");
    assert_found(&stock, "disc::ar", "Disc::area,$");
    assert_found(&stock, "Disc:", "Disc::area,$");
    assert_found(&stock, "doc notes", "doc/scale notes.txt:0:0,$");
    assert_found(&stock, "ato", "atoi,");
    assert_found(&stock, "lib/sh:12", "lib/shapes.cc:12:0,$");
    assert_found(&stock, "main.cc:", "main.cc:0:0,$");
    assert_found(&stock, ":3", "main.cc:3:0,$");
    assert_found(&stock, message, "main.cc:4:7,$");
    assert_found(&stock, "no such thing", "$");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/browser/members-of-a-diamond", test_members_of_a_diamond);
    g_test_add_func("/browser/references", test_references);
    g_test_add_func("/browser/listings", test_listings);
    g_test_add_func("/browser/ranking", test_ranking);
    return scratch_run_tests();
}
