#include "broker.h"

#include "nvs.h"

#define TRY(call) do { esp_err_t failed = (call); if (failed != ESP_OK) return failed; } while (0)

static esp_err_t erase(nvs_handle_t nvs, const char *key)
{
    esp_err_t err = nvs_erase_key(nvs, key);
    return err == ESP_ERR_NVS_NOT_FOUND ? ESP_OK : err;
}

static esp_err_t read_settings(nvs_handle_t nvs, broker_t *out)
{
    esp_err_t err = nvs_get_str(nvs, "host", out->host, &(size_t){sizeof out->host});
    if (err == ESP_OK) err = nvs_get_u16(nvs, "port", &out->port);
    if (err == ESP_OK) err = nvs_get_str(nvs, "token", out->token, &(size_t){sizeof out->token});
    if (err == ESP_ERR_NVS_NOT_FOUND) err = nvs_get_blob(nvs, "broker_next", out, &(size_t){sizeof *out});
    return err;
}

static esp_err_t write_settings(nvs_handle_t nvs, const broker_t *settings)
{
    TRY(nvs_set_blob(nvs, "broker_next", settings, sizeof *settings));
    TRY(erase(nvs, "port"));
    TRY(nvs_set_str(nvs, "host", settings->host));
    TRY(nvs_set_str(nvs, "token", settings->token));
    TRY(nvs_set_u16(nvs, "port", settings->port));
    TRY(erase(nvs, "broker_next"));
    return nvs_commit(nvs);
}

static esp_err_t erase_settings(nvs_handle_t nvs)
{
    TRY(erase(nvs, "broker_next"));
    TRY(erase(nvs, "token"));
    TRY(erase(nvs, "port"));
    TRY(erase(nvs, "host"));
    return nvs_commit(nvs);
}

esp_err_t broker_load(broker_t *out)
{
    nvs_handle_t nvs;
    esp_err_t err = nvs_open("net", NVS_READONLY, &nvs);
    if (err == ESP_OK) {
        err = read_settings(nvs, out);
        nvs_close(nvs);
    }
    return err == ESP_ERR_NVS_NOT_FOUND ? ESP_ERR_NOT_FOUND : err;
}

esp_err_t broker_save(const broker_t *settings)
{
    nvs_handle_t nvs;
    TRY(nvs_open("net", NVS_READWRITE, &nvs));
    esp_err_t err = write_settings(nvs, settings);
    nvs_close(nvs);
    return err;
}

esp_err_t broker_forget(void)
{
    nvs_handle_t nvs;
    TRY(nvs_open("net", NVS_READWRITE, &nvs));
    esp_err_t err = erase_settings(nvs);
    nvs_close(nvs);
    return err;
}
