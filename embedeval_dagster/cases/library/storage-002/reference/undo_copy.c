#include "broker.h"

#include "nvs.h"

#define TRY(call) do { esp_err_t failed = (call); if (failed != ESP_OK) return failed; } while (0)

static esp_err_t unless_missing(esp_err_t err)
{
    return err == ESP_ERR_NVS_NOT_FOUND ? ESP_OK : err;
}

static esp_err_t read_keys(nvs_handle_t nvs, broker_t *out)
{
    TRY(nvs_get_str(nvs, "host", out->host, &(size_t){sizeof out->host}));
    TRY(nvs_get_str(nvs, "token", out->token, &(size_t){sizeof out->token}));
    return nvs_get_u16(nvs, "port", &out->port);
}

static esp_err_t write_keys(nvs_handle_t nvs, const broker_t *settings)
{
    TRY(unless_missing(nvs_erase_key(nvs, "token")));
    TRY(nvs_set_str(nvs, "host", settings->host));
    TRY(nvs_set_u16(nvs, "port", settings->port));
    return nvs_set_str(nvs, "token", settings->token);
}

/* Undoes a save that stopped half-way. Without "port" there has been a factory reset since. */
static esp_err_t recover(nvs_handle_t nvs, broker_t *now)
{
    broker_t undo;
    esp_err_t err = nvs_get_blob(nvs, "broker_undo", &undo, &(size_t){sizeof undo});
    if (err != ESP_OK) return unless_missing(err);
    err = read_keys(nvs, now);
    if (err == ESP_ERR_NVS_NOT_FOUND && (err = nvs_get_u16(nvs, "port", &now->port)) == ESP_OK) {
        TRY(write_keys(nvs, &undo));
    }
    TRY(unless_missing(err));
    return nvs_erase_key(nvs, "broker_undo");
}

static esp_err_t run(nvs_handle_t nvs, broker_t *now, bool change, const broker_t *to)
{
    TRY(recover(nvs, now));
    esp_err_t err = read_keys(nvs, now);
    if (!change) return err == ESP_ERR_NVS_NOT_FOUND ? ESP_ERR_NOT_FOUND : err;
    TRY(unless_missing(err));
    if (to) {
        if (err == ESP_OK) TRY(nvs_set_blob(nvs, "broker_undo", now, sizeof *now));
        TRY(write_keys(nvs, to));
    }
    static const char *const names[] = {"broker_undo", "token", "host", "port"};
    for (int i = 0; i < (to ? 1 : 4); i++) {
        TRY(unless_missing(nvs_erase_key(nvs, names[i])));
    }
    return nvs_commit(nvs);
}

static esp_err_t with_handle(broker_t *now, bool change, const broker_t *to)
{
    nvs_handle_t nvs;
    TRY(nvs_open("net", NVS_READWRITE, &nvs));
    esp_err_t err = run(nvs, now, change, to);
    nvs_close(nvs);
    return err;
}

esp_err_t broker_load(broker_t *out) { return with_handle(out, false, NULL); }
esp_err_t broker_save(const broker_t *settings) { return with_handle(&(broker_t){0}, true, settings); }
esp_err_t broker_forget(void) { return broker_save(NULL); }
