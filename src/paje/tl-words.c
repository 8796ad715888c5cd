#include "tl-words.h"

#include <math.h>

#include "tl-error.h"

#define UNWRITABLE "\"\n\r"

TlpajeField tlpaje_string(const char *name, const char *string) {
    return (TlpajeField){name, TLPAJE_FIELD_STRING, {.string = string}};
}

TlpajeField tlpaje_int(const char *name, int64_t integer) {
    return (TlpajeField){name, TLPAJE_FIELD_INT, {.integer = integer}};
}

TlpajeField tlpaje_hex(const char *name, uint64_t hex) {
    return (TlpajeField){name, TLPAJE_FIELD_HEX, {.hex = hex}};
}

TlpajeField tlpaje_double(const char *name, double real) {
    return (TlpajeField){name, TLPAJE_FIELD_DOUBLE, {.real = real}};
}

TlpajeField tlpaje_date(const char *name, double time) {
    return (TlpajeField){name, TLPAJE_FIELD_DATE, {.real = time}};
}

TlpajeField tlpaje_color(const char *name, TlpajeColor color) {
    return (TlpajeField){name, TLPAJE_FIELD_COLOR, {.color = color}};
}

char *tlpaje_clean_text(char *text) {
    for (char *at = text; at != NULL && (at = strpbrk(at, UNWRITABLE)) != NULL; at++)
        *at = *at == '"' ? '\'' : ' ';
    return text;
}

TlpAlias tlp_alias(uint64_t number) {
    char text[2 + TLP_NUMBER_ROOM] = {' ', TLP_ALIAS_MARK};
    TlpAlias alias = {.length =
                          (uint8_t)(tlp_put_unsigned(text + 1 + (number > 0), number) - text)};

    memcpy(alias.text, text, sizeof alias.text);
    return alias;
}

TlpajeStatus tlp_check_text(const char *text, const char *what, size_t *total) {
    if (text == NULL)
        return TLP_FAIL_NULL(what);

    const size_t length = strcspn(text, UNWRITABLE);
    if (text[length] != '\0')
        return TLP_FAIL(TLPAJE_ERROR_TEXT, "Paje cannot hold the %s after \"%.*s\" in the %s",
                        text[length] == '"' ? "double quote" : "line break",
                        length < 100 ? (int)length : 100, text, what);
    *total += length;
    if (*total > TLPAJE_MAX_TEXT)
        return TLP_FAIL(TLPAJE_ERROR_TEXT, "The %s " TLP_NAME " takes a line past %d bytes of text",
                        what, text, TLPAJE_MAX_TEXT);
    return TLPAJE_OK;
}

TlpajeStatus tlp_check_name(const char *name, size_t *total) {
    const TlpajeStatus status = tlp_check_text(name, "name", total);

    if (status == TLPAJE_OK && name[0] == TLP_ALIAS_MARK && name[1] != '\0' &&
        name[1 + strspn(name + 1, "0123456789")] == '\0')
        return TLP_FAIL(TLPAJE_ERROR_TEXT, "The name " TLP_NAME " has the form of an alias", name);
    return status;
}

static bool is_share(double number) {
    return number >= 0 && number <= 1;
}

TlpajeStatus tlp_check_field_value(const TlpajeField *field, size_t *total) {
    switch (field->type) {
    case TLPAJE_FIELD_STRING:
        return tlp_check_text(field->as.string, "text of a field", total);
    case TLPAJE_FIELD_INT:
    case TLPAJE_FIELD_HEX:
        return TLPAJE_OK;
    case TLPAJE_FIELD_DOUBLE:
    case TLPAJE_FIELD_DATE:
        if (isfinite(field->as.real))
            return TLPAJE_OK;
        return TLP_FAIL(TLPAJE_ERROR_ARGUMENT, "The field " TLP_NAME " is not a finite number",
                        field->name);
    case TLPAJE_FIELD_COLOR:
        if (is_share(field->as.color.red) && is_share(field->as.color.green) &&
            is_share(field->as.color.blue))
            return TLPAJE_OK;
        return TLP_FAIL(TLPAJE_ERROR_ARGUMENT, "The parts of a colour must be from 0 to 1");
    }
    return TLP_FAIL(TLPAJE_ERROR_FIELD, "The field " TLP_NAME " has an unknown type", field->name);
}

char *tlp_put_text(char *out, const char *text, bool ends_line) {
    /* PajeNG misses the second quote of "", and takes the words that follow into the string. */
    if (text[0] == '\0' && !ends_line)
        text = " ";

    /* ViTE also takes single quotes to group words. */
    size_t plain = 0;
    while ((unsigned char)text[plain] > ' ' && text[plain] != '#' && text[plain] != '\'')
        plain++;
    *out++ = ' ';
    if (plain > 0 && text[plain] == '\0')
        return mempcpy(out, text, plain);
    *out = '"';
    out = stpcpy(out + 1, text);
    *out = '"';
    return out + 1;
}

char *tlp_put_field_value(char *out, const TlpajeField *field, bool ends_line) {
    *out = ' ';
    switch (field->type) {
    case TLPAJE_FIELD_STRING:
        return tlp_put_text(out, field->as.string, ends_line);
    case TLPAJE_FIELD_INT:
        return tlp_put_signed(out + 1, field->as.integer);
    case TLPAJE_FIELD_HEX:
        return tlp_put_hex(out + 1, field->as.hex);
    case TLPAJE_FIELD_DOUBLE:
    case TLPAJE_FIELD_DATE:
        return tlp_put_real(out, field->as.real);
    case TLPAJE_FIELD_COLOR:
        out[1] = '"';
        out = tlp_put_double(out + 2, field->as.color.red);
        out = tlp_put_real(out, field->as.color.green);
        out = tlp_put_real(out, field->as.color.blue);
        *out++ = '"';
    }
    return out;
}
