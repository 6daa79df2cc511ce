#include "link/trust.h"

#include <openssl/x509v3.h>

static void explain(trust *t, int fault) {
    const char *words = X509_verify_cert_error_string(fault);
    switch (fault) {
    case X509_V_ERR_HOSTNAME_MISMATCH:
    case X509_V_ERR_IP_ADDRESS_MISMATCH:
        PRINT(t->fault, "its certificate is for another name than %s (%s)", t->host, words);
        break;
    case X509_V_ERR_DEPTH_ZERO_SELF_SIGNED_CERT:
    case X509_V_ERR_SELF_SIGNED_CERT_IN_CHAIN:
    case X509_V_ERR_UNABLE_TO_GET_ISSUER_CERT:
    case X509_V_ERR_UNABLE_TO_GET_ISSUER_CERT_LOCALLY:
    case X509_V_ERR_UNABLE_TO_VERIFY_LEAF_SIGNATURE:
        PRINT(t->fault, "its certificate is from no authority that this system trusts (%s)", words);
        break;
    default:
        PRINT(t->fault, "its certificate is not valid (%s)", words);
    }
}

static bool expect_name(X509_VERIFY_PARAM *rules, const char *host) {
    X509_VERIFY_PARAM_set_hostflags(rules, X509_CHECK_FLAG_NO_PARTIAL_WILDCARDS);
    return X509_VERIFY_PARAM_set1_host(rules, NULL, 0) &&
           (X509_VERIFY_PARAM_set1_ip_asc(rules, host) ||
            X509_VERIFY_PARAM_set1_host(rules, host, 0));
}

static int keep_verdict(int sound, X509_STORE_CTX *chain) {
    return sound;
}

static int judge(X509_STORE_CTX *chain, void *user) {
    trust *t = user;
    X509_STORE_CTX_set_verify_cb(chain, keep_verdict);
    t->granted =
        expect_name(X509_STORE_CTX_get0_param(chain), t->host) && X509_verify_cert(chain) == 1;
    if (!t->granted)
        explain(t, X509_STORE_CTX_get_error(chain));
    return t->granted;
}

int trust_open(trust *t, const char *host, parlor_error *error) {
    *t = (trust){.settings = SSL_CTX_new(TLS_client_method()), .host = host};
    if (!t->settings || !SSL_CTX_set_min_proto_version(t->settings, TLS1_2_VERSION) ||
        !SSL_CTX_set_default_verify_paths(t->settings))
        return FAIL(error, "OpenSSL cannot start, so no certificate can be checked");
    SSL_CTX_set_verify(t->settings, SSL_VERIFY_PEER, NULL);
    SSL_CTX_set_cert_verify_callback(t->settings, judge, t);
    SSL_CTX_set_session_cache_mode(t->settings, SSL_SESS_CACHE_OFF);
    SSL_CTX_set_mode(t->settings, SSL_MODE_ACCEPT_MOVING_WRITE_BUFFER);
    return 0;
}

void trust_close(trust *t) {
    SSL_CTX_free(t->settings);
    t->settings = NULL;
}
