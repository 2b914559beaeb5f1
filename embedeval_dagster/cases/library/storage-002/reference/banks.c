#include "broker.h"

#include "nvs.h"

#define TRY(call) do { esp_err_t failed = (call); if (failed != ESP_OK) return failed; } while (0)

enum { OLD_BANK, BANK_A, BANK_B, NO_BANK };
static const char *const keys[][3] = {
    {"host", "token", "port"}, {"host_a", "token_a", "port_a"}, {"host_b", "token_b", "port_b"},
};

static esp_err_t unless_missing(esp_err_t err)
{
    return err == ESP_ERR_NVS_NOT_FOUND ? ESP_OK : err;
}

static esp_err_t read_bank(nvs_handle_t nvs, broker_t *out)
{
    uint8_t bank = OLD_BANK;
    TRY(unless_missing(nvs_get_u8(nvs, "broker_bank", &bank)));
    if (bank >= NO_BANK) return ESP_ERR_NVS_NOT_FOUND;
    TRY(nvs_get_str(nvs, keys[bank][0], out->host, &(size_t){sizeof out->host}));
    TRY(nvs_get_str(nvs, keys[bank][1], out->token, &(size_t){sizeof out->token}));
    return nvs_get_u16(nvs, keys[bank][2], &out->port);
}

static esp_err_t switch_bank(nvs_handle_t nvs, const broker_t *settings)
{
    uint8_t bank = OLD_BANK;
    TRY(unless_missing(nvs_get_u8(nvs, "broker_bank", &bank)));
    bank = !settings ? NO_BANK : bank == BANK_A ? BANK_B : BANK_A;
    if (settings) {
        TRY(nvs_set_str(nvs, keys[bank][0], settings->host));
        TRY(nvs_set_str(nvs, keys[bank][1], settings->token));
        TRY(nvs_set_u16(nvs, keys[bank][2], settings->port));
    }
    TRY(nvs_set_u8(nvs, "broker_bank", bank));
    for (int other = 0; other < NO_BANK; other++) {
        for (int key = 0; key < 3 && other != bank; key++) {
            TRY(unless_missing(nvs_erase_key(nvs, keys[other][key])));
        }
    }
    return nvs_commit(nvs);
}

esp_err_t broker_load(broker_t *out)
{
    nvs_handle_t nvs;
    TRY(nvs_open("net", NVS_READWRITE, &nvs));
    esp_err_t err = read_bank(nvs, out);
    nvs_close(nvs);
    return err == ESP_ERR_NVS_NOT_FOUND ? ESP_ERR_NOT_FOUND : err;
}

esp_err_t broker_save(const broker_t *settings)
{
    nvs_handle_t nvs;
    TRY(nvs_open("net", NVS_READWRITE, &nvs));
    esp_err_t err = switch_bank(nvs, settings);
    nvs_close(nvs);
    return err;
}

esp_err_t broker_forget(void)
{
    return broker_save(NULL);
}
