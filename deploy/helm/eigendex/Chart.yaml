apiVersion: v2
name: eigendex
description: A server that recognises images by appearance
type: application
version: 0.1.0
appVersion: 0.1.0
