title: Terraform provider lifecycle
content: content
out: site/public
engine: terraform@1.15.5
compare: [terraform@1.5.7, terraform@1.11.2, opentofu@1.11.5]
