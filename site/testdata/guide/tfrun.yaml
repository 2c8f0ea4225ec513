title: Test guide
url: https://example.com/docs/guide/
engine: terraform@1.15.5
