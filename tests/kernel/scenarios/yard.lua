charm "rake" {}
