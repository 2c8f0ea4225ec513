title: Stability
volatile: ["terraform_data.*.id"]
