#include "broker.h"

#include "nvs.h"

static esp_err_t erase(nvs_handle_t nvs, const char *key)
{
    esp_err_t err = nvs_erase_key(nvs, key);
    return err == ESP_ERR_NVS_NOT_FOUND ? ESP_OK : err;
}

static esp_err_t erase_old_keys(nvs_handle_t nvs)
{
    esp_err_t err = erase(nvs, "token");
    if (err == ESP_OK) err = erase(nvs, "host");
    if (err == ESP_OK) err = erase(nvs, "port");
    return err;
}

static esp_err_t read_old_keys(nvs_handle_t nvs, broker_t *out)
{
    size_t host_size = sizeof out->host, token_size = sizeof out->token;
    esp_err_t err = nvs_get_str(nvs, "host", out->host, &host_size);
    if (err == ESP_OK) err = nvs_get_str(nvs, "token", out->token, &token_size);
    if (err == ESP_OK) err = nvs_get_u16(nvs, "port", &out->port);
    return err;
}

esp_err_t broker_load(broker_t *out)
{
    nvs_handle_t nvs;
    esp_err_t err = nvs_open("net", NVS_READONLY, &nvs);
    if (err == ESP_OK) {
        size_t size = sizeof *out;
        err = nvs_get_blob(nvs, "broker", out, &size);
        if (err != ESP_OK) err = read_old_keys(nvs, out);
        nvs_close(nvs);
    }
    return err == ESP_ERR_NVS_NOT_FOUND ? ESP_ERR_NOT_FOUND : err;
}

esp_err_t broker_save(const broker_t *settings)
{
    broker_t clean = {.port = settings->port};
    snprintf(clean.host, sizeof clean.host, "%s", settings->host);
    snprintf(clean.token, sizeof clean.token, "%s", settings->token);
    nvs_handle_t nvs;
    esp_err_t err = nvs_open("net", NVS_READWRITE, &nvs);
    if (err != ESP_OK) return err;
    err = nvs_set_blob(nvs, "broker", &clean, sizeof clean);
    if (err == ESP_OK) err = erase_old_keys(nvs);
    if (err == ESP_OK) err = nvs_commit(nvs);
    nvs_close(nvs);
    return err;
}

esp_err_t broker_forget(void)
{
    nvs_handle_t nvs;
    esp_err_t err = nvs_open("net", NVS_READWRITE, &nvs);
    if (err != ESP_OK) return err;
    err = erase_old_keys(nvs);
    if (err == ESP_OK) err = erase(nvs, "broker");
    if (err == ESP_OK) err = nvs_commit(nvs);
    nvs_close(nvs);
    return err;
}
